import { join } from "node:path";
import { lock } from "proper-lockfile";
import { endStateSchema } from "@/server/audit/events";
import { appendToSite } from "@/server/audit/trail";
import { database, transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { runFreshness } from "@/server/runs/freshness";
import { runDetail, type RunDetail } from "@/server/runs/read-runs";
import { citationOf, runCitedBy } from "../engine/citation";
import { viewMission } from "../engine/missions";
import { concludeReview, type Transition } from "../engine/move";
import type { ReviewOrder } from "../events";
import { movesOf } from "../moves";
import { settlementOf, type Settlement } from "./effect";

async function carryToBoard(run: RunDetail, review: ReviewOrder): Promise<Settlement & { rows: Transition[] }> {
  const settlement = settlementOf(run);
  const unmoved = (why: string): Settlement & { rows: [] } => ({ effect: "NONE", note: why, rows: [] });
  const { mission: slug, wp } = review;
  if (wp === null || settlement.effect === "NONE") return unmoved(settlement.note);
  const root = run.project.repository;
  try {
    // A process may have died between writing the rows and recording that.
    const history = (await viewMission(root, slug)).packages.find(({ id }) => id === wp)?.history ?? [];
    if (history.some((row) => runCitedBy(row) === run.id)) return { ...settlement, rows: [] };
    const freshness = await runFreshness(run.id, review.actor);
    if (freshness?.state === "STALE")
      return unmoved(`The lane was left as it is. ${freshness.reasons.join(" ")} Review it again.`);
    const rows = await concludeReview({
      ...{ root, slug, wp },
      reviewRef: citationOf(run.id),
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

/** Call it under the review's lock. */
async function settleReview(runId: string): Promise<void> {
  if (!(await (await database()).review.findFirst({ where: { runId, effect: null } }))) return;
  const run = await runDetail(runId);
  if (run.plan.kind !== "review") return;
  const { review } = run.plan;
  const { effect, note, rows } = await carryToBoard(run, review);
  const { mission, wp, actor } = review;
  await transact(async (transaction) => {
    const { count } = await transaction.review.updateMany({ where: { runId, effect: null }, data: { effect, note } });
    if (count === 0) return;
    const settled = { project: run.project, runId, mission, wp, effect, note, moves: movesOf(rows) };
    await appendToSite(transaction, actor, { kind: "review.settled", ...settled });
  });
}

/** Carries each ended review to its board, once. With `runId`, only that one. */
export async function settleReviews(runId?: string): Promise<void> {
  const where = { runId, effect: null, run: { state: { in: endStateSchema.options } } };
  for (const review of await (await database()).review.findMany({ where })) {
    const retries = { retries: 300, minTimeout: 50, maxTimeout: 200 };
    const release = await lock(join(homeFolder(), `review-${review.runId}`), { realpath: false, retries });
    await settleReview(review.runId).finally(release);
  }
}
