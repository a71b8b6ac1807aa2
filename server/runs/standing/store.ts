import { z } from "zod";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { groupBy, uniqueBy } from "@/server/platform/collections";
import { database, transact, type Transaction } from "@/server/platform/db/client";
import type { StandardRef } from "@/server/standards/provision-ref";
import { runDetail, runSummary, type RunSummary } from "../read-runs";
import { verdictsIn } from "../result";
import { entrySchema, findingsOf, firstOfEachProvision, newestFirst, type Entry } from "./entries";
import { gateTallies } from "./gate-tallies";

const TREND_POINTS = 30;

/**
 * A standing has a part for each tree that was judged, named by its fingerprint, so that a checkout which comes back to
 * a tree comes back to its findings. These are its other parts.
 */
export const PARTS = {
  /** The findings on each provision in the last two states of the checkout in which it was judged. */
  checkout: "checkout",
  /** The last regression of each provision, on any tree. */
  regressions: "regressions",
  /** The last verifications of the whole project and imported gates, without their findings. */
  trend: "trend",
} as const;

/** Holds what verifying a commit found on its tree. The checkout's standing never reads it. */
export function commitPart(tree: string): string {
  return `commit ${tree}`;
}

export interface Part {
  standard: StandardRef;
  part: string;
  entries: Entry[];
}

export async function readParts(from: Transaction, projectId: string, parts: string[]): Promise<Part[]> {
  const rows = await from.standing.findMany({ where: { projectId, part: { in: parts } } });
  return rows.map(({ standardId: id, revision, part, entries }) => ({
    standard: { id, revision },
    part,
    entries: z.array(entrySchema).parse(JSON.parse(entries)),
  }));
}

/** The order in which entries are added does not matter, nor does adding one twice. */
async function addTo(transaction: Transaction, projectId: string, { standard, part, entries }: Part): Promise<void> {
  const key = { projectId, part, standardId: standard.id, revision: standard.revision };
  const where = { projectId_part_standardId_revision: key };
  const row = await transaction.standing.upsert({ where, update: {}, create: { ...key, entries: "[]" } });
  const stored: unknown = JSON.parse(row.entries);
  // The new come first, so that a run which has come to be trusted replaces its own point.
  const all = newestFirst(entries.concat(z.array(entrySchema).parse(stored)));
  const kept =
    part === PARTS.trend
      ? uniqueBy(all, ({ runId }) => runId).slice(0, TREND_POINTS)
      : firstOfEachProvision(all, part === PARTS.checkout ? 2 : 1);
  await transaction.standing.updateMany({ where: key, data: { entries: JSON.stringify(kept) } });
}

/** A review judges a lane, a gate goes by another commit's rules, and anyone can sign a trail. */
function hasOwnFindings({ plan, outcome }: RunSummary): boolean {
  return !outcome?.judged?.untrusted && (plan.kind === "change" || (plan.kind === "verify" && !plan.base));
}

/** Null while its trail fails its check. */
async function partsOf(run: RunSummary, judged: Entry["judged"]): Promise<Part[] | null> {
  const { id, plan } = run;
  const { chain, record, verdict, createdAt: at } = await runDetail(id);
  if (!chain.intact || !chain.sealed) return null;
  const final = record.epochs.at(-1);
  // The checkout holds an agent's edits already, and they decide nothing until they are accepted.
  if (run.order.start && final && filesAwaitingReview(final).length > 0) return [];
  const entry = { runId: id, at, judged, verdict, tally: record.verdict?.tally ?? null };
  const parts: Part[] = [];
  const add = (standard: StandardRef, part: string, findings: Entry["findings"]): number =>
    parts.push({ standard, part, entries: [entrySchema.parse({ ...entry, findings })] });
  for (const findings of groupBy(
    hasOwnFindings(run) ? findingsOf(record) : [],
    ({ standard }) => `${standard.id} ${standard.revision}`,
  ).values()) {
    const [first, regressions] = [findings[0], findings.filter(({ isRegression }) => isRegression)];
    if (first && run.order.at) add(first.standard, commitPart(judged.final), findings);
    if (run.order.at) continue;
    if (first) add(first.standard, judged.final, findings);
    if (first && regressions.length > 0) add(first.standard, PARTS.regressions, regressions);
  }
  if (plan.kind === "verify" && plan.section === null && !plan.at)
    for (const { standard, verdict, tally } of verdictsIn(record))
      parts.push({
        standard,
        part: PARTS.trend,
        entries: [entrySchema.parse({ ...entry, verdict, tally, findings: [] })],
      });
  for (const { standard, tally } of gateTallies(record))
    parts.push({ standard, part: PARTS.trend, entries: [entrySchema.parse({ ...entry, tally, findings: [] })] });
  return parts;
}

/** The trees that a run shows the checkout to have held, and when. */
function treesHeld(
  { createdAt, appliedAt }: RunSummary,
  { before, final }: Entry["judged"],
): { tree: string; heldAt: string }[] {
  return [{ tree: before, heldAt: createdAt }, ...(appliedAt ? [{ tree: final, heldAt: appliedAt }] : [])];
}

/** Enters a finished run in its project's standing. An apply makes it due again. */
export async function enterRun(id: string): Promise<void> {
  const run = await runSummary(id);
  const isImported = run.outcome?.imported !== undefined;
  const judged = isImported || hasOwnFindings(run) ? run.outcome?.judged : null;
  const parts = judged ? await partsOf(run, judged) : [];
  if (!parts) return;
  const projectId = run.project.id;
  await transact(async (transaction) => {
    const where = { id, inStanding: false, appliedAt: run.appliedAt };
    if ((await transaction.run.updateMany({ where, data: { inStanding: true } })).count === 0) return;
    for (const part of parts) await addTo(transaction, projectId, part);
    for (const { tree, heldAt } of judged && !isImported && !run.order.at ? treesHeld(run, judged) : []) {
      for (const { standard, entries } of await readParts(transaction, projectId, [tree])) {
        const held = entries.map((entry) => ({ ...entry, heldAt }));
        await addTo(transaction, projectId, { standard, part: PARTS.checkout, entries: held });
      }
    }
  });
}

/** Enters the runs of an earlier release, and those whose process died before it could. */
export async function catchUp(projectId: string): Promise<void> {
  const where = { projectId, inStanding: false, state: "FINISHED" };
  const due = await (await database()).run.findMany({ where, select: { id: true }, orderBy: { createdAt: "asc" } });
  for (const { id } of due) await enterRun(id);
}
