import { SITE_CHAIN } from "@/server/audit/chain";
import { appendEvents } from "@/server/audit/trail";
import { InputError } from "@/server/base/errors";
import { loadArtifact } from "@/server/db/artifacts";
import { transact } from "@/server/db/client";
import { applyToCheckout } from "@/server/workspace/patch";
import { assertWritable } from "@/server/workspace/remote";
import { repositoryRoot } from "@/server/workspace/repository";
import { closeRun } from "./close-run";
import { runDetail, runSummary } from "./read-runs";
import { startReview } from "./reviews/start";
import { submitRun, submitVerify, type Change } from "./submit";

export async function cancelRun(id: string, actor: string): Promise<void> {
  await runSummary(id);
  if (await closeRun(id, { state: "QUEUED" }, { state: "CANCELLED", actor })) return;
  const { count } = await transact((transaction) =>
    transaction.run.updateMany({ where: { id, state: "RUNNING" }, data: { cancelRequested: true } }),
  );
  if (count === 0) throw new InputError("The run has already ended.", "CONFLICT");
}

/** Writes the run's change to the user's checkout. Returns the files written. */
export async function applyRun(id: string, actor: string): Promise<string[]> {
  const { state, project, order, record, appliedAt } = await runDetail(id);
  assertWritable(project.path);
  if (order.review) throw new InputError("A review's change lies in its lane. Merge that lane instead.", "CONFLICT");
  const final = record.epochs.at(-1);
  if (state !== "FINISHED" || !record.closing)
    throw new InputError("Only a finished run with an intact trail can be applied.", "CONFLICT");
  if (!final?.diffDigest || final.changes.length === 0) throw new InputError("This run changed nothing.", "CONFLICT");
  const [root, diff] = [await repositoryRoot(project.path), await loadArtifact(final.diffDigest)];
  const files = final.changes.map(({ path }) => path);
  await transact(async (transaction) => {
    await transaction.run.update({ where: { id }, data: { appliedAt: new Date() } });
    await appendEvents(transaction, SITE_CHAIN, actor, [{ kind: "run.applied", project, runId: id, files }]);
    // Last, so that a refusal takes the record back with it.
    await applyToCheckout(root, final.changes, diff).catch((error: unknown) => {
      throw appliedAt && error instanceof InputError
        ? new InputError("This run has already been applied.", "CONFLICT")
        : error;
    });
  });
  return files;
}

/** The same request on the project as it is now. A change that has been applied is part of that. */
export async function repeatRun(id: string, actor: string): Promise<string> {
  const { project, order, appliedAt } = await runSummary(id);
  const { request, coder, verify, model = false } = order;
  const submission = { folder: project.path, actor, accepted: appliedAt ? [] : order.accepted };
  if (order.review) return startReview({ ...submission, slug: order.review.mission, wp: order.review.wp });
  if (verify)
    return submitVerify({
      ...submission,
      standardId: verify.standardId,
      section: verify.section ?? undefined,
      base: order.base?.ref,
    });
  if (coder.kind === "command" && !appliedAt)
    throw new InputError("This run's agent was given on the command line, and can be run again only from there.");
  const given: Change =
    coder.kind === "patch" || coder.kind === "lanes"
      ? { name: "lanes", ...coder, kind: "patch", bytes: await loadArtifact(coder.digest) }
      : coder;
  return submitRun({ ...submission, request, useModel: model, change: appliedAt ? { kind: "none" } : given });
}
