import type { RunEvent, Stage } from "@/server/audit/events";
import { appendEvents, PIPELINE_ACTOR } from "@/server/audit/trail";
import { saveArtifact } from "@/server/platform/db/artifacts";
import { transactOnJob } from "@/server/platform/db/client";
import { touchJob } from "@/server/platform/jobs/queue";

/** A running run's way to its trail. Every write is conditional on this process still owning the run. */
export class RunLog {
  constructor(
    readonly runId: string,
    readonly signal: AbortSignal,
  ) {}

  async record(events: readonly RunEvent[], artifacts: readonly Uint8Array[] = []): Promise<void> {
    this.signal.throwIfAborted();
    await this.recordEvenIfStopped(events, artifacts);
  }

  /** For what a cancelled run has spent all the same. */
  async recordEvenIfStopped(events: readonly RunEvent[], artifacts: readonly Uint8Array[] = []): Promise<void> {
    if (events.length === 0) return;
    await transactOnJob(async (transaction) => {
      if (!(await touchJob(transaction, this.runId))) throw new Error(`Run ${this.runId} is no longer running.`);
      for (const artifact of artifacts) await saveArtifact(transaction, artifact);
      await appendEvents(transaction, this.runId, PIPELINE_ACTOR, events);
    });
  }

  stage(stage: Stage): Promise<void> {
    return this.record([{ kind: "stage.started", stage }]);
  }
}
