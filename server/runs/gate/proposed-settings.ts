import { existsSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Order } from "@/server/audit/events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { InputError } from "@/server/platform/errors";
import { succeeds } from "@/server/platform/git/git";
import { withTempFolder } from "@/server/platform/remove-folder";
import { confinedFile } from "@/server/platform/roots";
import { CONFIG_FILE, CORRECTIONS_FILE } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import { Subfolder } from "@/server/workspace/subfolder";
import { withScratchStore } from "@/server/workspace/tree-store";

/** The project as another `onus.json` would govern it. A change cannot have a standard stored, so those must stay. */
export function loadWithSettings(project: LoadedProject, settings: Uint8Array): Promise<LoadedProject> {
  return withTempFolder("onus-settings-", async (folder) => {
    await writeFile(join(folder, CONFIG_FILE), settings);
    if (!isDeepStrictEqual((await readConfigFile(folder)).config.standards, project.config.standards))
      throw new InputError("It binds other standards.");
    const corrections = join(project.folder, CORRECTIONS_FILE);
    if (existsSync(corrections)) await copyFile(corrections, join(folder, CORRECTIONS_FILE));
    return loadProjectToJudge(project, PIPELINE_ACTOR, {
      folder,
      locate: (path) => confinedFile(project.folder, path),
    });
  });
}

/** The project, under the change's `onus.json` if a person has accepted exactly that. */
export async function withAcceptedSettings(
  project: LoadedProject,
  { accepted = [], coder }: Order,
): Promise<LoadedProject> {
  const path = Subfolder.of(project).inRepository(CONFIG_FILE);
  const blobs = accepted.flatMap(({ files }) =>
    files.flatMap((file) => (file.path === path && file.after ? file.after.blob : [])),
  );
  if (blobs.length === 0 || !("digest" in coder)) return project;
  const settings = await withScratchStore(project.repository, async (store) => {
    await store.record([path], { keepContent: true });
    const applies = await succeeds(
      store.run(["apply", "--cached", `--include=${path}`, "-"], await loadArtifact(coder.digest)),
    );
    const blob = (await store.entries()).get(path)?.blob;
    return applies && blob && blobs.includes(blob) ? (await store.blobs([blob])).get(blob) : undefined;
  });
  return settings ? loadWithSettings(project, settings) : project;
}
