import { orderSchema } from "@/server/audit/events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import type { Fault } from "@/server/engine/freshness";
import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import { runFreshness, type Checkout } from "../freshness";
import { isApplied } from "../is-applied";
import { runOutline } from "../read-runs";

/** Nothing records that a person has turned a whole proposal down, so it stops waiting with age. */
const WAITS_FOR_MS = 30 * 86_400_000;
const MOST_RUNS = 500;
const MOST_PROPOSALS = 5;

export interface WaitingProposal {
  runId: string;
  request: string;
  items: number;
}

async function ifWaiting(runId: string, checkout: Checkout | Fault): Promise<WaitingProposal | null> {
  const run = await runOutline(runId);
  const { order, outcome, record } = run;
  const items = record.epochs.at(-1)?.listed?.items;
  if (!items || outcome?.imported || order.base) return null;
  // A lane or an agent's checkout holds the edits already, so they wait only while it is as it was judged.
  const isOver =
    order.review || order.start
      ? (await runFreshness(runId, PIPELINE_ACTOR, checkout))?.state === "STALE"
      : await isApplied(run);
  return isOver ? null : { runId, request: order.request, items };
}

/** The newest proposals that nobody has accepted or applied, and that no later one for the same request replaces. */
export async function waitingProposals(projectId: string, checkout: Checkout | Fault): Promise<WaitingProposal[]> {
  const db = await database();
  const createdAt = { gte: new Date(Date.now() - WAITS_FOR_MS) };
  const runs = await db.run.findMany({
    where: { projectId, createdAt, state: { in: ["QUEUED", "RUNNING", "FINISHED"] } },
    select: { id: true, request: true, order: true, state: true, appliedAt: true },
    orderBy: { createdAt: "desc" },
    take: MOST_RUNS,
  });
  const listings = await db.event.findMany({
    where: { kind: "proposal.listed", chainId: { in: runs.map(({ id }) => id) } },
    select: { chainId: true },
  });
  if (listings.length === 0) return [];
  const proposing = new Set(listings.map(({ chainId }) => chainId));
  const acceptances = runs.flatMap(({ order }) => orderSchema.parse(JSON.parse(order)).accepted ?? []);
  const accepted = new Set(acceptances.map(({ runId }) => runId));
  const open = uniqueBy(
    runs.filter(({ id, state }) => state === "FINISHED" && proposing.has(id)),
    ({ request }) => request,
  ).filter(({ id, appliedAt }) => !accepted.has(id) && !appliedAt);

  const waiting: WaitingProposal[] = [];
  for (const { id } of open.slice(0, MOST_PROPOSALS)) {
    const proposal = await ifWaiting(id, checkout);
    if (proposal) waiting.push(proposal);
  }
  return waiting;
}
