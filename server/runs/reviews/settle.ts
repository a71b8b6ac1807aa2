import { join } from "node:path";
import { lock } from "proper-lockfile";
import type { ReviewOrder } from "@/server/audit/board-events";
import { SITE_CHAIN } from "@/server/audit/chain";
import { endStateSchema } from "@/server/audit/events";
import { appendEvents } from "@/server/audit/trail";
import { InputError } from "@/server/base/errors";
import { homeFolder } from "@/server/base/folders";
import { viewMission } from "@/server/board/missions";
import { concludeReview, type Transition } from "@/server/board/move";
import { movesOf } from "@/server/catalog/board-moves";
import { database, transact } from "@/server/db/client";
import { runDetail, type RunDetail } from "../read-runs";
import { settlementOf, type Settlement } from "./effect";
import { whyReviewIsStale } from "./staleness";

/** The `review_ref` by which a row of the status log cites a run. */
export function reviewRefOf(runId: string): string {
  return `onus://runs/${runId}`;
}

async function carryToBoard(run: RunDetail, review: ReviewOrder): Promise<Settlement & { rows: Transition[] }> {
  const settlement = settlementOf(run);
  const unmoved = (why: string): Settlement & { rows: [] } => ({ effect: "NONE", note: why, rows: [] });
  const { mission: slug, wp } = review;
  if (wp === null || settlement.effect === "NONE") return unmoved(settlement.note);
  const [root, reviewRef] = [run.project.path, reviewRefOf(run.id)];
  try {
    // A process may have died between writing the rows and recording that.
    const history = (await viewMission(root, slug)).packages.find(({ id }) => id === wp)?.history ?? [];
    if (history.some((row) => row.review_ref === reviewRef)) return { ...settlement, rows: [] };
    const stale = await whyReviewIsStale(run);
    if (stale.length > 0) return unmoved(`The lane was left as it is. ${stale.join(" ")} Review it again.`);
    const rows = await concludeReview({
      ...{ root, slug, wp, reviewRef },
      approved: settlement.effect === "APPROVED",
      actor: "onus",
      reason: settlement.note,
      expectedLastEventId: review.lastEventId,
    });
    return { ...settlement, rows };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return unmoved(`The lane was left as it is. ${error.message}`);
  }
}

async function settle(runId: string): Promise<void> {
  if (!(await (await database()).review.findFirst({ where: { runId, effect: null } }))) return;
  const run = await runDetail(runId);
  const { review } = run.order;
  if (!review) return;
  const { effect, note, rows } = await carryToBoard(run, review);
  const { mission, wp, actor } = review;
  await transact(async (transaction) => {
    const { count } = await transaction.review.updateMany({ where: { runId, effect: null }, data: { effect, note } });
    if (count === 0) return;
    await appendEvents(transaction, SITE_CHAIN, actor, [
      { kind: "review.settled", project: run.project, runId, mission, wp, effect, note, moves: movesOf(rows) },
    ]);
  });
}

/** Carries each ended review to its board, once. With `runId`, only that one. */
export async function settleReviews(runId?: string): Promise<void> {
  const where = { runId, effect: null, run: { state: { in: endStateSchema.options } } };
  for (const review of await (await database()).review.findMany({ where })) {
    const retries = { retries: 300, minTimeout: 50, maxTimeout: 200 };
    const release = await lock(join(homeFolder(), `review-${review.runId}`), { realpath: false, retries });
    await settle(review.runId).finally(release);
  }
}
