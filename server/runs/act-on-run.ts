import { startReview } from "@/server/boards/reviews/start";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { InputError } from "@/server/platform/errors";
import { cancelJob } from "@/server/platform/jobs/queue";
import { resumeDemonstration, submitDemonstration } from "./demonstrate/submit";
import { isUnfinished } from "./demonstrate/unfinished";
import { runJob } from "./execute";
import { refuseImported } from "./import/refuse-imported";
import { isApplied } from "./is-applied";
import { runOutline, runSummary } from "./read-runs";
import { submitGate, submitRun, submitVerify, type Change, type Patch } from "./submit";

export async function cancelRun(id: string, actor: string): Promise<void> {
  await runSummary(id);
  if (!(await cancelJob(runJob, id, actor))) throw new InputError("The run has already ended.", "CONFLICT");
}

/** The patch that a run was given, for another request. */
export async function patchOfRun(id: string): Promise<Patch> {
  const run = await runSummary(id);
  refuseImported(run, "run again");
  const { coder } = run.order;
  if (coder.kind !== "patch") throw new InputError(`Run ${id} was given no patch.`);
  return { kind: "patch", name: coder.name, bytes: await loadArtifact(coder.digest) };
}

/** The same request on the project as it is now. A change that the checkout holds is part of that. */
export async function repeatRun(id: string, actor: string): Promise<string> {
  const run = await runOutline(id);
  refuseImported(run, "run again");
  const [{ project, order, plan }, applied] = [run, await isApplied(run)];
  const { request, coder, model = false } = order;
  const submission = { project, actor, accepted: applied ? [] : order.accepted, start: order.start };
  if (plan.kind === "review") return startReview({ ...submission, slug: plan.review.mission, wp: plan.review.wp });
  // An approval was for the tree as it was then.
  if (plan.kind === "gate") return submitGate({ ...submission, base: plan.base.ref });
  if (coder.kind === "command" && (!applied || plan.kind === "demonstrate"))
    throw new InputError("This run's agent was given on the command line, and can be run again only from there.");
  if (plan.kind === "demonstrate") {
    const { standardId, section, batch, minutes, tokens } = plan;
    if (isUnfinished(run)) return resumeDemonstration(id, { actor });
    const budget = { batch, minutes, ...(model && { tokens }) };
    return submitDemonstration({
      project,
      actor,
      coder: plan.coder,
      standardId,
      section: section ?? undefined,
      ...budget,
    });
  }
  const given: Change =
    coder.kind === "patch" || coder.kind === "lanes"
      ? { name: "lanes", ...coder, kind: "patch", bytes: await loadArtifact(coder.digest) }
      : coder;
  if (plan.kind === "verify")
    return submitVerify({
      ...submission,
      standardId: plan.standardId ?? undefined,
      section: plan.section ?? undefined,
      base: plan.base?.ref,
      at: plan.at?.commit,
      patch: given.kind === "patch" && !applied ? given : undefined,
    });
  return submitRun({ ...submission, request, useModel: model, change: applied ? { kind: "none" } : given });
}
