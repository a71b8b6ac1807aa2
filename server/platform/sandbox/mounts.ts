import { statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { isInside } from "../paths";
import { grantedPaths, type SandboxRequest } from "./grants";
import { RESOLVER_SETTINGS } from "./network";
import { packageManagers, type Cache, type Settings } from "./package-managers";
import { findSecrets, mayShow, realPathOf, type Secrets } from "./secrets";
import { SYSTEM_FOLDERS, toolchainPaths } from "./toolchains";

export interface Layout {
  projectRoot: string;
  copyRoot: string;
  /** Where in the copy commands start. */
  subfolder: string;
  /** Holds all of the run's copies. */
  runFolder: string;
  /** For what outlasts one command: caches and redacted settings. */
  scratch: string;
  /** The project's dependencies and git objects, and where the copy's links expect each. */
  lent: { source: string; at: string }[];
  request: SandboxRequest;
}

interface Mount {
  at: string;
  /** bubblewrap's arguments, less the last, which is `at`. */
  how: string[];
  /** The real path of the host's that it shows. */
  shows?: string;
  writes?: string[];
}

export interface View {
  args: string[];
  /** Where commands find the copy. */
  root: string;
  /** The folders in which what commands write to the caches is kept. */
  stores: string[];
}

const EMPTY = ["--tmpfs"];

function readOnly(source: string, at: string = source): Mount[] {
  const shows = realPathOf(source);
  return shows ? [{ at: resolve(at), how: ["--ro-bind", shows], shows }] : [];
}

function outermost<T extends { at: string }>(all: T[]): T[] {
  const kept: T[] = [];
  for (const each of all.toSorted((a, b) => a.at.length - b.at.length)) {
    if (!kept.some(({ at }) => isInside(at, each.at))) kept.push(each);
  }
  return kept;
}

/** bubblewrap cannot mount on a link, so a path inside another mount is named by where it really is. */
function placeOf(path: string, shown: Mount[]): string {
  return shown.some(({ at }) => isInside(at, path)) ? (realPathOf(path) ?? path) : path;
}

function cacheMount(cache: Cache, store: string, overlays: boolean, request: SandboxRequest): Mount {
  const [upper, work] = [join(store, "upper"), join(store, "work")];
  const [at, shows] = [cache.path, cache.lent && realPathOf(cache.path)];
  if (shows && overlays)
    return { at, shows, how: ["--overlay-src", shows, "--overlay", upper, work], writes: [upper, work] };
  if (shows && cache.worksReadOnly && !request.network) return { at, shows, how: ["--ro-bind", shows] };
  return { at, how: ["--bind", upper], writes: [upper] };
}

export async function makeStores(folders: readonly string[]): Promise<void> {
  await Promise.all(folders.map((folder) => mkdir(folder, { recursive: true })));
}

async function fileMount({ path, text }: Settings, file: string): Promise<Mount> {
  await writeFile(file, text);
  return { at: path, how: ["--ro-bind", file] };
}

/** Covers each secret that lies inside something shown. */
function masks(mounts: Mount[], secrets: Secrets, emptyFile: string): Mount[] {
  return mounts.flatMap(({ at, shows }) =>
    outermost(
      [...secrets.paths, ...secrets.enclosures]
        .filter((secret) => shows && shows !== secret && isInside(shows, secret))
        .map((secret) => ({
          at: join(at, relative(shows ?? "", secret)),
          how: statSync(secret).isDirectory() ? EMPTY : ["--ro-bind", emptyFile],
        })),
    ),
  );
}

/** The sandbox's file system starts empty, and holds only what is listed here. */
export async function planView(layout: Layout, env: Record<string, string>, overlays: boolean): Promise<View> {
  const { projectRoot, copyRoot, scratch, request } = layout;
  const secrets = findSecrets(env);
  const permitted = ({ shows }: Mount): boolean => !shows || mayShow(secrets, shows);
  // At the project's own path, whatever names that path (an editable install, a script's first line) finds the copy.
  // Nothing may be mounted inside the copy, where a command could swap the mount point for a link.
  const root = [scratch, homedir()].some((path) => isInside(projectRoot, path)) ? copyRoot : projectRoot;
  const outsideCopy = ({ at }: Mount): boolean => !isInside(root, at);

  const tools = [
    ...toolchainPaths(
      env,
      layout.lent.map(({ source }) => source),
    ),
    ...grantedPaths(request, join(projectRoot, layout.subfolder), secrets),
  ];
  const system = SYSTEM_FOLDERS.flatMap((path) => readOnly(path));
  const home = homedir();
  const isSystem = ({ at }: Mount): boolean =>
    system.some((each) => isInside(each.at, at) && !(isInside(each.at, home) && isInside(home, at)));
  const found = tools.flatMap((path) => [...readOnly(path), ...readOnly(realPathOf(path) ?? path)]);
  const shown = [...system, ...outermost(found.filter((each) => permitted(each) && !isSystem(each)))];

  await mkdir(scratch, { recursive: true });
  const emptyFile = join(scratch, "empty");
  await writeFile(emptyFile, "");
  const { settings, caches } = packageManagers(env);
  if (request.network) settings.push({ path: "/etc/resolv.conf", text: RESOLVER_SETTINGS });
  const canMount = ({ path }: { path: string }): boolean => realPathOf(path) !== null || placeIsFree(path);
  const placeIsFree = (path: string): boolean => !shown.some(({ at }) => isInside(at, path) && !isInside(at, home));
  const placed = (mount: Mount): Mount => ({ ...mount, at: placeOf(mount.at, shown) });
  const stores = caches
    .filter(canMount)
    .map((cache, index) => cacheMount(cache, join(scratch, `cache-${index}`), overlays, request));
  const written = stores.flatMap(({ writes = [] }) => writes);
  await makeStores(written);
  const files = await Promise.all(
    settings.filter(canMount).map((each, index) => fileMount(each, join(scratch, `settings-${index}`))),
  );
  const lent = layout.lent.flatMap(({ source, at }) => readOnly(source, at));
  // The checkout of a git URL lies in the run's own folder, inside the data folder that is otherwise secret.
  const mayLend = (mount: Mount): boolean => permitted(mount) || isInside(layout.runFolder, mount.shows ?? "");
  const ofHost = [...shown, ...outermost(stores.map(placed)).filter(permitted), ...lent.filter(mayLend)];
  const inStore = ({ at }: Mount): boolean => stores.some((store) => at !== store.at && isInside(store.at, at));

  const mounts: Mount[] = [
    { at: "/proc", how: ["--proc"] },
    { at: "/dev", how: ["--dev"] },
    ...["/tmp", "/var/tmp", ...(home === "/" ? [] : [home])].map((at) => ({ at, how: EMPTY })),
    ...[...ofHost, ...masks(ofHost, secrets, emptyFile), ...files.map(placed)].filter(
      (each) => outsideCopy(each) && !inStore(each),
    ),
    ...[...new Set([root, copyRoot])].map((at) => ({ at, how: ["--bind", copyRoot] })),
  ];
  // Outer before inner. At one place, the later mount covers the earlier.
  const ordered = mounts.toSorted((a, b) => a.at.length - b.at.length);
  const args = [
    ...ordered.flatMap(({ at, how }) => [...how, at]),
    "--remount-ro",
    "/",
    "--chdir",
    join(root, layout.subfolder),
  ];
  return { root, args, stores: written };
}
