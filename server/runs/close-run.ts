import type { RunEvent } from "@/server/audit/events";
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

/** Seals the trail, in the transaction that ends the run's job. */
export async function closeRun(transaction: Transaction, id: string, ending: Ending<Conclusion>): Promise<void> {
  const { state, result: conclusion, error = null, code, actor = PIPELINE_ACTOR } = ending;
  await transaction.run.updateMany({
    where: { id },
    data: {
      state,
      finishedAt: new Date(),
      verdict: conclusion?.verdict,
      outcome: conclusion && JSON.stringify(conclusion.outcome),
    },
  });
  await appendEvents(transaction, id, actor, [
    ...(conclusion?.events ?? []),
    { kind: "run.closed", state, error, badInput: code !== undefined },
  ]);
}
