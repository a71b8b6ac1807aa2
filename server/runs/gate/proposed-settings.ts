import { isDeepStrictEqual } from "node:util";
import type { Order } from "@/server/audit/events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { isAccepted } from "@/server/engine/evidence/taint";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { InputError } from "@/server/platform/errors";
import { parseBatch, succeeds } from "@/server/platform/git/git";
import { treeSource } from "@/server/projects/annotations/sources";
import { CONFIG_FILE, heedsAnnotations } from "@/server/projects/config/config";
import { configFileOf } from "@/server/projects/config/config-file";
import { governingOf, type Governing } from "@/server/projects/governing";
import { governedBy, rulingCitations, type LoadedProject } from "@/server/projects/load-project";
import { Subfolder } from "@/server/workspace/subfolder";
import { withScratchStore, type TreeStore } from "@/server/workspace/tree-store";
import { recordCheckout, restoreStart } from "./start-tree";

function governingWith(project: LoadedProject, settings: Uint8Array | null | undefined): Governing {
  const { config, version } = settings ? configFileOf(settings) : project;
  if (!isDeepStrictEqual(config.standards, project.config.standards)) throw new InputError("It binds other standards.");
  return governingOf({ ...project, config, version });
}

/** The project as another `onus.json` would govern it, with the annotations that it has. */
export async function loadWithSettings(project: LoadedProject, settings: Uint8Array): Promise<LoadedProject> {
  return governedBy(project, governingWith(project, settings), PIPELINE_ACTOR);
}

/**
 * The project as the `onus.json` and the annotations of `tree` would govern it. A change cannot have a standard stored,
 * so the standards and their corrections stay. So does an `onus.json` that no tree holds.
 */
export async function rulesOfTree(project: LoadedProject, store: TreeStore, tree: string): Promise<LoadedProject> {
  const subfolder = Subfolder.of(project);
  const wanted = `${tree}:${subfolder.inRepository(CONFIG_FILE)}\n`;
  const [settings] = parseBatch(await store.bytes(["cat-file", "--batch", "--follow-symlinks"], wanted));
  const governing = governingWith(project, settings);
  const citations = await rulingCitations({ ...project, ...governing }, treeSource(store, tree, subfolder));
  return governedBy({ ...project, citations }, governing, PIPELINE_ACTOR);
}

/** The project, under those of the change's edits to `onus.json` and to annotations that a person has accepted exactly. */
export async function withAcceptedSettings(
  project: LoadedProject,
  { accepted = [], coder, start }: Order,
): Promise<LoadedProject> {
  const paths = new Set(accepted.flatMap(({ files }) => files.map(({ path }) => path)));
  const editsSettings = paths.has(Subfolder.of(project).inRepository(CONFIG_FILE));
  if (!editsSettings && (paths.size === 0 || !heedsAnnotations(project.config))) return project;
  const patch = "digest" in coder ? await loadArtifact(coder.digest) : null;
  return withScratchStore(project.repository, async (store) => {
    const checkout = await recordCheckout(store);
    const before = start ? await restoreStart(store, start, checkout) : checkout;
    await store.run(["read-tree", checkout]);
    // One at a time, since a file that the patch no longer fits says nothing of the others.
    for (const path of patch ? paths : [])
      await succeeds(
        store.run(["apply", "--cached", `--include=${path.replace(/[\\*?[]/g, "\\$&")}`, "-"], patch ?? ""),
      );
    const changes = await store.changes(before, await store.run(["write-tree"]));
    const settled = changes.filter((each) => isAccepted(each, accepted));
    return settled.length > 0 ? rulesOfTree(project, store, await store.treeWith(before, settled)) : project;
  });
}
