import type { Conclusion } from "../close-run";
import { prepareOnBase } from "../gate/prepare-on-base";
import type { PlanOf } from "../plan";
import { beginRun, type Job } from "../stages/begin";
import { takeGivenChange } from "../stages/change";
import { concludeChange } from "../stages/conclude";
import { prepare } from "../stages/prepare";
import { understandVerification } from "../understand";

/** Judges the checkout as it stands, by its own rules and tests or by those of a base. */
export async function runVerify(job: Job, plan: PlanOf<"verify">): Promise<Conclusion> {
  const run = await beginRun(job, (project) => understandVerification(plan, project));
  const prepared = await (plan.base ? prepareOnBase(run, plan.base, "base") : prepare(run));
  return concludeChange(run, prepared, await takeGivenChange(run.log, prepared, job.order.coder));
}
