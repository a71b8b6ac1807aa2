import type { EndState, RunEvent } from "@/server/audit/events";
import { appendEvents, PIPELINE_ACTOR } from "@/server/audit/trail";
import type { Verdict } from "@/server/engine/verdict/judgement";
import { transactOnRun } from "@/server/platform/db/client";
import type { RunState, StoredOutcome } from "./outcome";
import { enterRun } from "./standing/store";

/** What a pipeline ends with. It is stored in the transaction that seals the trail, so no open run has a verdict. */
export interface Conclusion {
  verdict: Verdict | null;
  outcome: StoredOutcome;
  events: RunEvent[];
}

export interface Closing {
  state: EndState;
  conclusion?: Conclusion;
  error?: string;
  badInput?: boolean;
  actor?: string;
}

/** Seals the trail, provided that the run is still as `expected`. Says whether it was. */
export async function closeRun(
  id: string,
  expected: { state: RunState; owner?: string | null },
  closing: Closing,
): Promise<boolean> {
  const { state, conclusion, error = null, badInput = false, actor = PIPELINE_ACTOR } = closing;
  const closed = await transactOnRun(async (transaction) => {
    const { count } = await transaction.run.updateMany({
      where: { id, ...expected },
      data: {
        state,
        finishedAt: new Date(),
        verdict: conclusion?.verdict,
        outcome: conclusion && JSON.stringify(conclusion.outcome),
      },
    });
    if (count === 0) return false;
    await appendEvents(transaction, id, actor, [
      ...(conclusion?.events ?? []),
      { kind: "run.closed", state, error, badInput },
    ]);
    return true;
  });
  // Should this fail, the run has still ended, and whoever next reads the standing enters it.
  if (closed && conclusion) await enterRun(id).catch(() => undefined);
  return closed;
}
