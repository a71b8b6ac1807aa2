import { SUBMODULE_MODE } from "@/server/platform/git/file-change";
import { governingFilesOf } from "@/server/projects/config/config";
import { changesToCommit } from "@/server/workspace/commit-files";
import type { Conclusion } from "../close-run";
import { plainTestsAmong } from "../gate/plain-tests";
import type { PlanOf } from "../plan";
import { beginRun, type Job } from "../stages/begin";
import { takeGivenChange } from "../stages/change";
import { concludeChange } from "../stages/conclude";
import { chooseProvisions, planFor, takeSnapshot } from "../stages/prepare";
import { openFirstEpoch } from "../stages/source";
import { understandVerification } from "../understand";

/**
 * Plans the evidence on the base commit, and judges the checkout's source with the base's rules and tests.
 * Whatever else differs from the base counts as a change to the checks' inputs.
 */
export async function runGate(job: Job, { base, ...scope }: PlanOf<"gate">): Promise<Conclusion> {
  const run = await beginRun(job, (project) => understandVerification(scope, project), base);
  const { log, project } = run;
  const provisions = await chooseProvisions(run);
  const snapshot = await takeSnapshot(run);
  const { store, fingerprint: checkout } = snapshot;
  const copy = await snapshot.openCopy();

  const reversal = await changesToCommit(store, project.repository, checkout, base.commit);
  const submodules = reversal.filter(({ after }) => after?.mode === SUBMODULE_MODE).map(({ path }) => `${path}/`);
  const undoing = reversal.filter(({ after }) => after?.mode !== SUBMODULE_MODE);
  // The base's files of a submodule are not at hand, so none can be put back.
  const own = undoing.filter(({ path }) => !submodules.some((folder) => path.startsWith(folder)));
  const tests = await plainTestsAmong(
    own.map(({ path }) => path),
    copy,
    project.config,
  );

  const baseTree = await store.treeWith(checkout, undoing);
  await copy.resetTo(baseTree);
  const plan = await planFor(run, provisions, copy);

  const governing = governingFilesOf(project.config);
  const undone = own.filter(
    ({ path }) => governing.includes(path) || (tests.has(path) && plan.checks.some(({ isInput }) => isInput(path))),
  );
  const judged = await store.treeWith(checkout, undone);
  await copy.resetTo(judged);

  const differences = await store.changes(checkout, judged);
  const restored = differences.filter(({ after }) => after).map(({ path }) => path);
  const leftOut = differences.filter(({ after }) => !after).map(({ path }) => path);
  const taken = { ...base, checkout, restored, leftOut };
  await log.record([{ kind: "base.taken", ...taken }]);
  const since = { tree: baseTree, changes: await store.changes(baseTree, judged) };
  const first = await openFirstEpoch(log, judged);
  const prepared = { ...provisions, plan: { ...plan, since }, snapshot, copy, first };
  return concludeChange(run, prepared, await takeGivenChange(log, prepared, { kind: "none" }), taken);
}
