import { setTimeout as delay } from "node:timers/promises";
import type { ChainReading, ChainState, Entry } from "@/server/audit/chain";
import { orderSchema, type Order } from "@/server/audit/events";
import { missingRun } from "@/server/audit/missing-run";
import { readOutline } from "@/server/audit/outline";
import { recordOf, type RunRecord } from "@/server/audit/run-record";
import { chainEnd, readTrail } from "@/server/audit/trail";
import { verdictSchema, type Verdict } from "@/server/engine/verdict/judgement";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { database, type ProjectRow, type RunRow } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { isOpen } from "@/server/platform/jobs/job";
import { projectOf, type Project } from "@/server/projects/project";
import { outcomeSchema, runStateSchema, type Outcome, type RunState } from "./outcome";
import { planOf, type Plan } from "./plan";

const LIVE_POLL_MS = 150;

export interface RunSummary {
  id: string;
  project: Project;
  order: Order;
  plan: Plan;
  state: RunState;
  verdict: Verdict | null;
  outcome: Outcome | null;
  cancelRequested: boolean;
  createdAt: string;
  finishedAt: string | null;
  appliedAt: string | null;
}

export interface RunDetail extends RunSummary {
  record: RunRecord;
  chain: ChainReading;
  /** The model's steps, whether or not the record holds them. */
  stepCount: number;
}

export interface CheckedRun extends RunDetail {
  chain: ChainState;
}

function summaryOf(row: RunRow & { project: ProjectRow }): RunSummary {
  const order = orderSchema.parse(JSON.parse(row.order));
  const outcome = row.outcome === null ? null : outcomeSchema.parse(JSON.parse(row.outcome));
  return {
    id: row.id,
    project: projectOf(row.project),
    order,
    plan: planOf(order, outcome?.class),
    state: runStateSchema.parse(row.state),
    verdict: verdictSchema.nullable().parse(row.verdict),
    outcome,
    cancelRequested: row.cancelRequested,
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
    appliedAt: row.appliedAt?.toISOString() ?? null,
  };
}

export interface RunQuery {
  projectId?: string;
  /** The id of the last run of the page before. */
  cursor?: string | null;
  limit: number;
}

/** Newest first. */
export async function listRuns({
  projectId,
  cursor,
  limit,
}: RunQuery): Promise<{ runs: RunSummary[]; nextCursor: string | null }> {
  const rows = await (
    await database()
  ).run.findMany({
    where: { projectId },
    include: { project: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
    ...(cursor && { cursor: { id: cursor }, skip: 1 }),
  });
  const runs = rows.slice(0, limit).map(summaryOf);
  return { runs, nextCursor: rows.length > limit ? (runs.at(-1)?.id ?? null) : null };
}

export async function runSummary(id: string): Promise<RunSummary> {
  const row = await (await database()).run.findUnique({ where: { id }, include: { project: true } });
  if (!row) throw await missingRun(id);
  return summaryOf(row);
}

const CONCLUSION = ["verdict.reached", "gate.decided", "report.written", "run.closed"];

async function withRecord(
  before: RunSummary,
  entries: Entry[],
  broken: boolean,
): Promise<RunSummary & { record: RunRecord }> {
  const { id } = before;
  // An event that was rewritten with its hash fails only at the next, so no break leaves a conclusion standing.
  const record = recordOf(broken ? entries.filter(({ event }) => !CONCLUSION.includes(event.kind)) : entries);
  // The run may have ended between the two reads.
  const summary = record.closing && isOpen(before.state) ? await runSummary(id) : before;
  // The trail has the last word, should it be ahead of the row or broken before its verdict.
  return {
    ...summary,
    plan: planOf(summary.order, record.classification?.class),
    state: record.closing?.state ?? summary.state,
    verdict: record.verdict?.verdict ?? null,
    record,
  };
}

/** The whole run, with every event checked. Whatever acts on a run or reports it reads this. */
export async function runDetail(id: string): Promise<CheckedRun> {
  const summary = await runSummary(id);
  const { entries, chain } = await readTrail(id);
  const run = await withRecord(summary, entries, !chain.intact);
  return { ...run, chain, stepCount: run.record.steps.length };
}

/** What a screen opens with: the run without its steps. `before` is the event at which a whole check has failed. */
export async function runOutline(id: string, before: number = Infinity): Promise<RunDetail> {
  const summary = await runSummary(id);
  const { entries, chain, leftOut } = await readOutline(id);
  const sound = entries.filter(({ seq }) => seq < before);
  const run = await withRecord(summary, sound, chain.intact === false || before !== Infinity);
  return { ...run, chain, stepCount: leftOut };
}

/** What one epoch changed in the one before or, without `epoch`, the run's whole change. */
export async function runDiff(id: string, epoch?: number): Promise<Buffer> {
  const { epochs } = (await runDetail(id)).record;
  const digest = epoch === undefined ? epochs.at(-1)?.diffDigest : epochs[epoch]?.stepDigest;
  if (!digest) throw new InputError("There is no change to show.", "NOT_FOUND");
  return loadArtifact(digest);
}

/** Yields whenever the run has moved on, whichever process runs it, and ends with the run. */
export async function* followRun(
  id: string,
  signal?: AbortSignal,
): AsyncGenerator<{ state: RunState; events: number }> {
  let seen = "";
  while (!signal?.aborted) {
    const { state, cancelRequested } = await runSummary(id);
    const events = (await chainEnd(id)).length;
    const now = `${state} ${events} ${cancelRequested}`;
    if (now !== seen) yield { state, events };
    if (!isOpen(state)) return;
    seen = now;
    await delay(LIVE_POLL_MS);
  }
}
