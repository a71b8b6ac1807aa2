import type { BaseRef, BaseTaken } from "@/server/audit/base-events";
import type { LoadedProject } from "@/server/catalog/load-project";
import { planEvidence, type EvidencePlan, type Subject } from "@/server/evidence/gather";
import { governingFilesOf } from "@/server/projects/config";
import { changesToCommit } from "@/server/workspace/commit-files";
import { SUBMODULE_MODE } from "@/server/workspace/file-change";
import type { Workspace } from "@/server/workspace/workspace";
import type { RunLog } from "../run-log";
import { plainTestsAmong } from "./plain-tests";

export interface Gate {
  plan: EvidencePlan;
  /** Of the tree to judge, which the workspace now holds. */
  fingerprint: string;
  taken: BaseTaken;
}

/**
 * Plans the evidence on the base, and leaves in the workspace the checkout's source with the base's tests.
 * Whatever else differs from the base counts as a change to the checks' inputs.
 */
export async function openGate(
  log: RunLog,
  workspace: Workspace,
  { root, config, bindings }: LoadedProject,
  subjects: Subject[],
  base: BaseRef,
): Promise<Gate> {
  const { drafts: ledger, base: checkout } = workspace;
  const reversal = await changesToCommit(ledger, root, checkout, base.commit);
  const submodules = reversal.filter(({ after }) => after?.mode === SUBMODULE_MODE).map(({ path }) => `${path}/`);
  const undoing = reversal.filter(({ after }) => after?.mode !== SUBMODULE_MODE);
  // The base's files of a submodule are not at hand, so none can be put back.
  const own = undoing.filter(({ path }) => !submodules.some((folder) => path.startsWith(folder)));
  const tests = await plainTestsAmong(
    own.map(({ path }) => path),
    workspace,
    config,
  );

  const baseTree = await ledger.treeWith(checkout, undoing);
  await workspace.switchTo(baseTree);
  const plan = await planEvidence(workspace, config, bindings, subjects);

  const governing = governingFilesOf(config);
  const undone = own.filter(
    ({ path }) => governing.includes(path) || (tests.has(path) && plan.checks.some(({ isInput }) => isInput(path))),
  );
  const fingerprint = await ledger.treeWith(checkout, undone);
  await workspace.switchTo(fingerprint);

  const differences = await ledger.changes(checkout, fingerprint);
  const restored = differences.filter(({ after }) => after).map(({ path }) => path);
  const leftOut = differences.filter(({ after }) => !after).map(({ path }) => path);
  const taken = { ...base, checkout, restored, leftOut };
  await log.record([{ kind: "base.taken", ...taken }]);
  const since = { tree: baseTree, changes: await ledger.changes(baseTree, fingerprint) };
  return { plan: { ...plan, since }, fingerprint, taken };
}
