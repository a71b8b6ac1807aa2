import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { finishAll } from "@/server/base/finish-all";
import { isInside } from "./dependencies";
import { checkOutLastCommit } from "./head-start";
import { Ledger, type IndexPaths } from "./ledger";
import { listSource } from "./repository";
import { prepareSurroundings, type Surroundings } from "./surroundings";
import type { WorkspaceOptions } from "./workspace";
import { WriteWatch } from "./write-watch";

export interface FilledCopy extends Surroundings {
  ledger: Ledger;
  base: string;
  paths: IndexPaths;
  watch: WriteWatch;
}

async function recordBase(ledger: Ledger, folder: string): Promise<string> {
  const listing = await listSource(ledger.workTree);
  // The checkout of a git URL goes with the run's folder, so its hashes would never be asked for again.
  return isInside(folder, ledger.workTree)
    ? ledger.record([...listing.files.keys()], { keepContent: true })
    : ledger.recordSource(listing, { keepContent: true });
}

/** Makes a folder that holds exactly the project's source. */
export async function fillCopy(options: WorkspaceOptions): Promise<FilledCopy> {
  const { projectRoot, folder } = options;
  const root = join(folder, "copy", basename(projectRoot));
  await mkdir(root, { recursive: true });
  const original = await Ledger.create(join(folder, "ledger"), projectRoot);
  const ledger = original.over(root, "copy-index");
  const checkout = checkOutLastCommit(ledger);
  const recording = recordBase(original, folder);
  const [held, base, paths, { dependencies, sandbox }] = await finishAll([
    checkout,
    recording,
    recording.then((tree) => original.paths(tree)),
    prepareSurroundings(options, ledger),
  ]);
  await ledger.ignore(dependencies);

  const watch = new WriteWatch(root, ledger.indexFile);
  if (held !== null) watch.markCheckedOut();
  if (held !== base) {
    await watch.spare(() => ledger.run(["read-tree", "--reset", "-u", base]));
    watch.markCheckedOut();
  }
  return { ledger, base, paths, watch, dependencies, sandbox };
}
