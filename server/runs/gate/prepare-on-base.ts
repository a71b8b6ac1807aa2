import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BaseRef } from "@/server/audit/gate-events";
import { SUBMODULE_MODE, type FileChange } from "@/server/platform/git/file-change";
import { git } from "@/server/platform/git/git";
import { assertHasCommit, changesBetweenCommits, changesToCommit } from "@/server/workspace/commit-files";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { Run } from "../stages/begin";
import { chooseProvisions, planFor, takeSnapshot, type Prepared } from "../stages/prepare";
import { openFirstEpoch } from "../stages/source";

/** The checkout as it would be at `commit`, submodules included. */
async function treeAt({ store, fingerprint }: SourceSnapshot, repository: string, commit: string): Promise<string> {
  const reversal = await changesToCommit(store, repository, fingerprint, commit);
  const submodules = reversal.filter(({ after }) => after?.mode === SUBMODULE_MODE);
  const undoing: FileChange[] = reversal.filter(
    ({ path }) => !submodules.some((each) => `${path}/`.startsWith(`${each.path}/`)),
  );
  for (const { path, after } of submodules) {
    const folder = join(repository, path);
    if (!after || !existsSync(join(folder, ".git"))) continue;
    await assertHasCommit(folder, after.blob);
    const inner = await changesBetweenCommits(store, folder, [await git(folder, ["rev-parse", "HEAD"]), after.blob]);
    for (const change of inner) undoing.push({ ...change, path: `${path}/${change.path}` });
  }
  return store.treeWith(fingerprint, undoing);
}

/** Takes the checkout for a change to the base commit, on which the evidence is planned. */
export async function prepareOnBase(run: Run, base: BaseRef, mode: "base" | "gate"): Promise<Prepared> {
  const { log, project } = run;
  const provisions = await chooseProvisions(run);
  const snapshot = await takeSnapshot(run);
  const baseline = await treeAt(snapshot, project.repository, base.commit);
  const copy = await snapshot.openCopy(baseline);
  const plan = await planFor(run, provisions, copy);
  await copy.resetTo(snapshot.fingerprint);
  await log.record([{ kind: "base.taken", ...base, checkout: snapshot.fingerprint }]);
  const first = await openFirstEpoch(log, snapshot.fingerprint);
  return { ...provisions, project, plan, snapshot, copy, first, baseline, mode, accepted: [] };
}
