import type { Conclusion } from "./close-run";
import { runChange } from "./kinds/change";
import { runGate } from "./kinds/gate";
import { runGeneral } from "./kinds/general";
import { runQuestion } from "./kinds/question";
import { runReview } from "./kinds/review";
import { runVerify } from "./kinds/verify";
import { planOf } from "./plan";
import { beginRun, type Job } from "./stages/begin";
import { understandRequest } from "./understand";

/** A request's kind is known only once it has been read against the project's standards. */
async function runRequest(job: Job): Promise<Conclusion> {
  const run = await beginRun(job, (project) => understandRequest(job.order.request, project));
  const plan = planOf(job.order, run.classification.class);
  if (plan.kind === "change") return runChange(run, plan);
  return plan.kind === "general" ? runGeneral(run, plan) : runQuestion(run);
}

/** From an order to its conclusion. */
export function runPipeline(job: Job): Promise<Conclusion> {
  const plan = planOf(job.order);
  switch (plan.kind) {
    case "verify":
      return runVerify(job, plan);
    case "gate":
      return runGate(job, plan);
    case "demonstrate":
      return import("./kinds/demonstrate").then(({ runDemonstration }) => runDemonstration(job, plan));
    case "review":
      return runReview(job, plan);
    case "change":
    case "question":
    case "general":
      return runRequest(job);
  }
}
