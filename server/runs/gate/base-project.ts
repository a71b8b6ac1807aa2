import { existsSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Order } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import type { Start } from "@/server/audit/start";
import { InputError } from "@/server/platform/errors";
import { withTempFolder } from "@/server/platform/remove-folder";
import { confinedFile } from "@/server/platform/roots";
import { commitSource, treeSource } from "@/server/projects/annotations/sources";
import { CONFIG_FILE, CORRECTIONS_FILE } from "@/server/projects/config/config";
import { readGoverning } from "@/server/projects/governing";
import { loadProjectToJudge, type GoverningFiles, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { Subfolder } from "@/server/workspace/subfolder";
import type { TreeStore } from "@/server/workspace/tree-store";
import { hasOwnSettings } from "./commit-tree";
import { pastDisk, pastOfCommit, pastOfTree, type Past } from "./past-disk";
import { withStartTree } from "./start-tree";

function withGoverningFiles<T>(project: Project, past: Past, work: (files: GoverningFiles) => Promise<T>): Promise<T> {
  return withTempFolder("onus-base-", async (folder) => {
    for (const name of [CONFIG_FILE, CORRECTIONS_FILE]) {
      const found = await past.read(Subfolder.of(project).inRepository(name));
      if (found === "disk") await copyFile(confinedFile(project.folder, name), join(folder, name));
      else if (found) await writeFile(join(folder, name), found);
    }
    return work({ folder, asItWas: (now) => pastDisk(past, now, project.folder) });
  });
}

async function loadAtBase(project: Project, actor: string, base: BaseRef, isGate: boolean): Promise<LoadedProject> {
  return withGoverningFiles(project, await pastOfCommit(project.repository, base.commit), (files) => {
    // To a gate, the pull request that brings the first one makes nothing worse.
    if (!isGate && !existsSync(join(files.folder, CONFIG_FILE)))
      throw new InputError(`there is no ${CONFIG_FILE}. Verify without --base until one has been merged.`);
    return loadProjectToJudge(project, actor, { ...files, commit: base.commit });
  }).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`At the base ${base.ref}: ${error.message}`, error.code) : error;
  });
}

/** A commit from before the project had settings goes by the checkout's. */
async function loadAtCommit(project: Project, actor: string, { commit }: BaseRef): Promise<LoadedProject> {
  if (!(await hasOwnSettings(project, commit)))
    return loadProjectToJudge(project, actor, { folder: project.folder, source: commitSource(project, commit) });
  return withGoverningFiles(project, await pastOfCommit(project.repository, commit), (files) =>
    loadProjectToJudge(project, actor, { ...files, commit }),
  );
}

/** A start's `rules`, were `tree` to become one now. */
export function digestOfRules(project: Project, store: TreeStore, tree: string): Promise<string> {
  return withGoverningFiles(
    project,
    pastOfTree(store, tree),
    async ({ folder }) => (await readGoverning(folder)).digest,
  );
}

function loadAtStart(project: Project, actor: string, start: Start): Promise<LoadedProject> {
  return withStartTree(project.repository, start, (store, tree) =>
    withGoverningFiles(project, pastOfTree(store, tree), async (files) => {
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

/** The project, governed as a commit or an agent's start has it. With neither, as the checkout has it. */
export function loadProjectAt(
  project: Project,
  actor: string,
  { base, at, gate, start }: Pick<Order, "base" | "at" | "gate" | "start">,
): Promise<LoadedProject> {
  if (at) return loadAtCommit(project, actor, at);
  if (base) return loadAtBase(project, actor, base, gate !== undefined);
  return start ? loadAtStart(project, actor, start) : loadProjectToJudge(project, actor);
}
