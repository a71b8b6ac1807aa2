import { filesAwaitingReview } from "@/server/audit/proposal";
import { startReview } from "@/server/boards/reviews/start";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { InputError } from "@/server/platform/errors";
import { refuseImported } from "./import/refuse-imported";
import { isApplied } from "./is-applied";
import { runDetail } from "./read-runs";
import { submitRun } from "./submit";

export interface AcceptRequest {
  id: string;
  /** The files that the person was shown, and accepts. By default, all that wait for it. */
  paths?: readonly string[];
  reason: string;
  actor: string;
  /** Set by a process that runs the new run itself. */
  owner?: string;
}

/** Records that a person accepts a change's edits to its checks, and has the same change judged again. Returns the new run. */
export async function acceptEdits({ id, paths: chosen, reason, actor, owner }: AcceptRequest): Promise<string> {
  const run = await runDetail(id);
  refuseImported(run, "accepted");
  const { state, project, order, plan, record } = run;
  const final = record.epochs.at(-1);
  if (state !== "FINISHED" || !record.closing || !final?.diffDigest)
    throw new InputError("Only the edits of a finished run with an intact trail can be accepted.", "CONFLICT");
  if (await isApplied(run))
    throw new InputError("This change is already in the checkout. Run it again to judge it.", "CONFLICT");
  const held = new Set(filesAwaitingReview(final));
  if (held.size === 0) throw new InputError("This run has no edits that wait to be accepted.", "CONFLICT");
  const paths = chosen ?? [...held];
  const stranger = paths.find((path) => !held.has(path));
  if (stranger !== undefined) throw new InputError(`No check of this run waits for a review of ${stranger}.`);
  const files = final.changes.filter(({ path }) => paths.includes(path)).map(({ path, after }) => ({ path, after }));
  if (files.length === 0) throw new InputError("Choose the files whose edits you accept.");

  const accepting = { runId: id, actor, reason, files };
  const submission = { project, actor, owner, accepted: order.accepted, accepting };
  if (plan.kind === "review") return startReview({ ...submission, slug: plan.review.mission, wp: plan.review.wp });
  const change = { kind: "patch", name: `run-${id}.patch`, bytes: await loadArtifact(final.diffDigest) } as const;
  return submitRun({ ...submission, request: order.request, useModel: order.model ?? false, change });
}
