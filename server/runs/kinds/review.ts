import { standardById } from "@/server/engine/packet/choose-standard";
import { lookUpList } from "@/server/engine/packet/lookup";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Conclusion } from "../close-run";
import type { PlanOf } from "../plan";
import { beginRun, type Job } from "../stages/begin";
import { takeGivenChange } from "../stages/change";
import { concludeChange } from "../stages/conclude";
import { prepare } from "../stages/prepare";
import type { Understanding } from "../understand";

function understandReview({ standardId, review }: PlanOf<"review">, { standards }: LoadedProject): Understanding {
  const standard = standardById(standardId ?? undefined, standards);
  return {
    classification: { class: "MIXED", reason: "is the review step of a board" },
    inquiries: [{ standard, named: lookUpList(review.provisions, standard) }],
  };
}

/** Judges a lane, or all of a mission's merged, as a change to the primary checkout. */
export async function runReview(job: Job, plan: PlanOf<"review">): Promise<Conclusion> {
  const run = await beginRun(job, (project) => understandReview(plan, project));
  const { elsewhere, since } = plan.review;
  const prepared = { ...(await prepare(run, elsewhere)), since };
  return concludeChange(run, prepared, await takeGivenChange(run.log, prepared, plan.coder));
}
