import { readlinkSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { InputError, orElse } from "./errors";
import { actsForAccounts } from "./exposure";
import { homeFolder } from "./folders";
import { isInside } from "./paths";

/** The folders of the data folder in which Onus makes projects itself. */
const MADE_BY_ONUS = ["examples", "clones"];
const MAX_LINKS = 40;

/** Where a read or a write of `path` would land, even if nothing is there yet. */
function realPathOf(path: string, links = 0): string {
  const real = orElse(() => realpathSync.native(path), null);
  if (real !== null) return real;
  if (links > MAX_LINKS) throw new InputError(`${path} is a loop of symbolic links.`);
  const parent = realPathOf(dirname(path), links);
  const place = join(parent, basename(path));
  const target = orElse(() => readlinkSync(place), null);
  if (target === null) return place;
  // Not joined: that would fold a ".." before the link in front of it is followed.
  return realPathOf(isAbsolute(target) ? target : `${parent}${sep}${target}`, links + 1);
}

/** Null where paths are not confined: nobody has set ONUS_PROJECT_ROOTS, and there are no accounts. */
export function projectRoots(): string[] | null {
  const roots = (process.env.ONUS_PROJECT_ROOTS ?? "").split(delimiter).filter(Boolean);
  const relative = roots.find((root) => !isAbsolute(root));
  if (relative) throw new InputError(`ONUS_PROJECT_ROOTS takes absolute paths, and "${relative}" is not one.`);
  return roots.length > 0 || actsForAccounts() ? roots.map((root) => realPathOf(root)) : null;
}

/** For a path that a person gave. The refusal is the same whether or not the path exists. */
export function assertWithinRoots(path: string): void {
  const roots = projectRoots();
  if (!roots) return;
  const real = realPathOf(resolve(path));
  if (isInside(homeFolder(), real)) throw new InputError(`${path} is in Onus's own data folder, and cannot be used.`);
  if (roots.some((root) => isInside(root, real))) return;
  throw new InputError(
    roots.length === 0
      ? `${path} cannot be used: this server allows no local folders. Whoever runs it can name some in ONUS_PROJECT_ROOTS.`
      : `${path} is outside the folders that this server may use (${roots.join(", ")}). Whoever runs it sets them in ONUS_PROJECT_ROOTS.`,
  );
}

function assertWithinRootsOr(folders: () => string[], path: string): void {
  if (!projectRoots()) return;
  const real = realPathOf(resolve(path));
  if (!folders().some((folder) => isInside(realPathOf(folder), real))) assertWithinRoots(path);
}

/** For the folder of a stored project, which may be an example or a clone. */
export function assertProjectFolder(path: string): void {
  assertWithinRootsOr(() => MADE_BY_ONUS.map((name) => join(homeFolder(), name)), path);
}

/** For a file that a project names or holds, which may be a link to anywhere. Returns its path. */
export function confinedFile(projectRoot: string, path: string): string {
  const place = resolve(projectRoot, path);
  assertWithinRootsOr(() => [resolve(projectRoot)], place);
  return place;
}
