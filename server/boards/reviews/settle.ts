import { join } from "node:path";
import { lock } from "proper-lockfile";
import { endStateSchema } from "@/server/audit/events";
import { database } from "@/server/platform/db/client";
import { homeFolder } from "@/server/platform/folders";

/** The `review_ref` by which a row of the status log cites a run. */
export function reviewRefOf(runId: string): string {
  return `onus://runs/${runId}`;
}

/** Carries each ended review to its board, once. With `runId`, only that one. */
export async function settleReviews(runId?: string): Promise<void> {
  const where = { runId, effect: null, run: { state: { in: endStateSchema.options } } };
  for (const review of await (await database()).review.findMany({ where })) {
    // Most runs are no review, and start sooner without the board's code.
    const { settleReview } = await import("./settle-review");
    const retries = { retries: 300, minTimeout: 50, maxTimeout: 200 };
    const release = await lock(join(homeFolder(), `review-${review.runId}`), { realpath: false, retries });
    await settleReview(review.runId, reviewRefOf(review.runId)).finally(release);
  }
}
