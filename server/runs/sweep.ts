import { settleReviews } from "@/server/boards/reviews/settle";
import type { JobKind } from "@/server/platform/jobs/job";
import { sweepJobs } from "@/server/platform/jobs/sweep";
import { recoverApplies } from "./apply";

/** Settles what a process that died has left: its applies, its jobs of these kinds, and its reviews. */
export async function sweep(kinds: readonly JobKind[]): Promise<void> {
  await recoverApplies(console.error);
  await sweepJobs(kinds);
  await settleReviews();
}
