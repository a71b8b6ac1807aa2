import { existsSync, realpathSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import type { Order } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import type { Start } from "@/server/audit/start";
import { InputError } from "@/server/platform/errors";
import { git, gitBytes, parseBatch, succeeds } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { withTempFolder } from "@/server/platform/remove-folder";
import { confinedFile } from "@/server/platform/roots";
import { treeSource } from "@/server/projects/annotations/sources";
import { CONFIG_FILE, CORRECTIONS_FILE } from "@/server/projects/config/config";
import { readGoverning } from "@/server/projects/governing";
import { loadProjectToJudge, type GoverningFiles, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { differenceFrom } from "@/server/workspace/commit-files";
import { Subfolder } from "@/server/workspace/subfolder";
import type { TreeStore } from "@/server/workspace/tree-store";
import { withStartTree } from "./start-tree";

/** Links are followed within the tree. */
const READ_FILE = ["cat-file", "--batch", "--follow-symlinks"];

/** A file as it was, by its path in the repository: its bytes, "disk" where the disk has to serve, or null for none. */
type Reader = (path: string) => Promise<Buffer | "disk" | null>;

function withGoverningFiles<T>(
  project: Project,
  read: Reader,
  work: (files: GoverningFiles) => Promise<T>,
): Promise<T> {
  return withTempFolder("onus-base-", async (folder) => {
    const take = async (path: string, name: string): Promise<boolean> => {
      const found = await read(relative(project.repository, resolve(project.folder, path)));
      if (found === "disk") await copyFile(confinedFile(project.folder, path), join(folder, name));
      else if (found) await writeFile(join(folder, name), found);
      return found !== null;
    };
    const locate = async (path: string): Promise<string> => {
      if (!isInside(project.repository, resolve(project.folder, path))) return confinedFile(project.folder, path);
      if (await take(path, "standard")) return join(folder, "standard");
      throw new InputError(`${CONFIG_FILE} binds the standard ${path}, which is not there.`);
    };
    for (const name of [CONFIG_FILE, CORRECTIONS_FILE]) await take(name, name);
    return work({ folder, locate });
  });
}

async function loadAtBase(project: Project, actor: string, base: BaseRef, isGate: boolean): Promise<LoadedProject> {
  const { repository: root } = project;
  const differs = await differenceFrom(root, base.commit);
  const read: Reader = async (path) => {
    const place = join(root, path);
    // What the checkout leaves alone is read from the disk: it may be ignored, in a submodule, or in Git LFS.
    if (!differs(path) && existsSync(place) && realpathSync(place) === place) return "disk";
    return parseBatch(await gitBytes(root, READ_FILE, { input: `${base.commit}:${path}\n` }))[0] ?? null;
  };
  return withGoverningFiles(project, read, (files) => {
    // To a gate, the pull request that brings the first one makes nothing worse.
    if (!isGate && !existsSync(join(files.folder, CONFIG_FILE)))
      throw new InputError(`there is no ${CONFIG_FILE}. Verify without --base until one has been merged.`);
    return loadProjectToJudge(project, actor, { ...files, commit: base.commit });
  }).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`At the base ${base.ref}: ${error.message}`, error.code) : error;
  });
}

function readerOf(store: TreeStore, tree: string): Reader {
  const root = store.workTree;
  return async (path) => {
    const [bytes, place] = [parseBatch(await store.bytes(READ_FILE, `${tree}:${path}\n`))[0], join(root, path)];
    if (bytes || !existsSync(place)) return bytes ?? null;
    // No tree holds these. The start's digest of the rules guards them, and a stored standard refuses other content.
    const isOutside = realpathSync(place) !== place || (await succeeds(git(root, ["check-ignore", "-q", "--", path])));
    return isOutside ? "disk" : null;
  };
}

/** A start's `rules`, were `tree` to become one now. */
export function digestOfRules(project: Project, store: TreeStore, tree: string): Promise<string> {
  return withGoverningFiles(project, readerOf(store, tree), async ({ folder }) => (await readGoverning(folder)).digest);
}

function loadAtStart(project: Project, actor: string, start: Start): Promise<LoadedProject> {
  return withStartTree(project.repository, start, (store, tree) =>
    withGoverningFiles(project, readerOf(store, tree), async (files) => {
      if ((await readGoverning(files.folder)).digest !== start.rules)
        throw new InputError(
          "A correction, or a setting in a file that git ignores, has changed since the agent's server started. " +
            "Undo that, or ask a person to review it and restart the server.",
          "CONFLICT",
        );
      const source = treeSource(store, tree, Subfolder.of(project));
      return loadProjectToJudge(project, actor, { ...files, source, commit: start.commit ?? undefined });
    }),
  );
}

/** The project, governed as the base commit or an agent's start has it. With neither, as the checkout has it. */
export function loadProjectAt(
  project: Project,
  actor: string,
  { base, gate, start }: Pick<Order, "base" | "gate" | "start">,
): Promise<LoadedProject> {
  if (base) return loadAtBase(project, actor, base, gate !== undefined);
  return start ? loadAtStart(project, actor, start) : loadProjectToJudge(project, actor);
}
