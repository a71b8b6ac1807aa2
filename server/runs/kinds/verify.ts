import type { Conclusion } from "../close-run";
import type { PlanOf } from "../plan";
import { beginRun, type Job } from "../stages/begin";
import { takeGivenChange } from "../stages/change";
import { concludeChange } from "../stages/conclude";
import { prepare } from "../stages/prepare";
import { understandVerification } from "../understand";

export async function runVerify(job: Job, plan: PlanOf<"verify">): Promise<Conclusion> {
  const run = await beginRun(job, (project) => understandVerification(plan, project));
  const prepared = await prepare(run);
  return concludeChange(run, prepared, await takeGivenChange(run.log, prepared, { kind: "none" }));
}
