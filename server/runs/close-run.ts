import type { RunEvent } from "@/server/audit/events";
import { outdateSummaries } from "@/server/audit/outdate-summaries";
import { appendEvents, PIPELINE_ACTOR } from "@/server/audit/trail";
import type { Verdict } from "@/server/engine/verdict/judgement";
import type { Transaction } from "@/server/platform/db/client";
import type { Ending } from "@/server/platform/jobs/job";
import type { StoredOutcome } from "./outcome";

/** What a pipeline ends with. It is stored in the transaction that seals the trail, so no open run has a verdict. */
export interface Conclusion {
  verdict: Verdict | null;
  outcome: StoredOutcome;
  events: RunEvent[];
}

/** A cancellation with no name and no cause came from within the run's own command, by Ctrl+C or through MCP. */
async function closerOf(
  transaction: Transaction,
  id: string,
  { actor, state, error }: Ending<Conclusion>,
): Promise<string> {
  if (actor !== undefined || state !== "CANCELLED" || error) return actor ?? PIPELINE_ACTOR;
  const queued = await transaction.event.findFirst({ where: { chainId: id, seq: 1 }, select: { actor: true } });
  return queued?.actor ?? PIPELINE_ACTOR;
}

/** Seals the trail, in the transaction that ends the run's job. */
export async function closeRun(transaction: Transaction, id: string, ending: Ending<Conclusion>): Promise<void> {
  const { state, result: conclusion, error = null, code, lastSeenAt } = ending;
  await transaction.run.updateMany({
    where: { id },
    data: {
      state,
      finishedAt: lastSeenAt ?? new Date(),
      verdict: conclusion?.verdict,
      outcome: conclusion && JSON.stringify(conclusion.outcome),
    },
  });
  const run = await transaction.run.findUnique({ where: { id }, select: { projectId: true } });
  if (run) await outdateSummaries(transaction, run);
  await appendEvents(transaction, id, await closerOf(transaction, id, ending), [
    ...(conclusion?.events ?? []),
    {
      kind: "run.closed",
      state,
      error,
      badInput: code !== undefined,
      ...(lastSeenAt && { lastSeenAt: lastSeenAt.toISOString() }),
    },
  ]);
}
