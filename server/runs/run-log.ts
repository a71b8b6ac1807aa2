import type { RunEvent, Stage } from "@/server/audit/events";
import { appendEvents, PIPELINE_ACTOR } from "@/server/audit/trail";
import { saveArtifact } from "@/server/platform/db/artifacts";
import { transactOnRun } from "@/server/platform/db/client";

/** The run was closed by another process, which took its owner for dead. */
export class RunLostError extends Error {}

/** A running run's way to its trail. Every write is conditional on this process still owning the run. */
export class RunLog {
  constructor(
    readonly runId: string,
    private readonly owner: string,
    readonly signal: AbortSignal,
  ) {}

  async record(events: readonly RunEvent[], artifacts: readonly Uint8Array[] = []): Promise<void> {
    this.signal.throwIfAborted();
    await this.recordEvenIfStopped(events, artifacts);
  }

  /** For what a cancelled run has spent all the same. */
  async recordEvenIfStopped(events: readonly RunEvent[], artifacts: readonly Uint8Array[] = []): Promise<void> {
    if (events.length === 0) return;
    await transactOnRun(async (transaction) => {
      const where = { id: this.runId, state: "RUNNING", owner: this.owner };
      const { count } = await transaction.run.updateMany({ where, data: { heartbeatAt: new Date() } });
      if (count === 0) throw new RunLostError(`Run ${this.runId} is no longer running.`);
      for (const artifact of artifacts) await saveArtifact(transaction, artifact);
      await appendEvents(transaction, this.runId, PIPELINE_ACTOR, events);
    });
  }

  stage(stage: Stage): Promise<void> {
    return this.record([{ kind: "stage.started", stage }]);
  }
}
