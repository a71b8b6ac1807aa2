import { join } from "node:path";
import { primaryCheckout } from "../engine/checkout";
import { TOPOLOGIES } from "../engine/lanes";
import { folderOf, type LabSource } from "../lab/source";
import { recordFile } from "../lab/store";
import { boardPaths } from "./watch-boards";
import { watchPaths } from "./watch-paths";

/** Counts the changes to a lab's four repositories, and to the mission that it follows. */
export function watchLab(source: LabSource, signal?: AbortSignal): AsyncGenerator<number> {
  const folder = folderOf(source);
  const checkouts = TOPOLOGIES.map((name) => ({ root: join(folder, name), gitFolder: join(folder, name, ".git") }));
  if ("root" in source) checkouts.push(primaryCheckout(source.root));
  const changes = watchPaths(() => [recordFile(folder), ...checkouts.flatMap(boardPaths)], signal);
  return (async function* () {
    let count = 0;
    for await (const paths of changes) yield (count += paths.length);
  })();
}
