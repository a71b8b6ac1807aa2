import type { ProvisionRef } from "@/server/standards/provision-ref";
import { rulesOfTree } from "../gate/proposed-settings";
import { tryProvisions, type Tried } from "../try-provisions";
import type { Workbench } from "./workbench";

/** How these provisions fare with the draft's tests and entries. */
export async function tryDraftOn(
  bench: Workbench,
  task: "SURVEY" | "TRY",
  provisions: ProvisionRef[],
): Promise<(provision: ProvisionRef) => Tried> {
  const { snapshot, copy, project, packet } = bench.prepared;
  await bench.run.log.record([{ kind: "task.started", task, provisions }]);
  const tree = await bench.tree();
  await copy.resetTo(tree);
  const rules = await rulesOfTree(project, snapshot.store, tree);
  return tryProvisions({ snapshot, copy, tree, rules, set: packet?.set ?? null }, provisions);
}
