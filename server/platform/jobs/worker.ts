import { database } from "../db/client";
import { messageOf } from "../errors";
import { repeat } from "../repeat";
import { carryOut } from "./carry-out";
import type { JobKind } from "./job";
import { cancelJobsOfRemovedProjects, claimJob } from "./queue";

const POLL_MS = 200;

export function logQueueError(error: unknown): void {
  console.error(`onus: the queue met an error: ${messageOf(error)}`);
}

/** Carries out up to `slots` jobs of each kind at once, until `stop` aborts. Those that still wait are left queued. */
export async function takeJobs(kinds: readonly JobKind[], slots: number, stop: AbortSignal): Promise<void> {
  const lanes = kinds.map((kind) => ({ kind, busy: new Set<Promise<void>>() }));
  const drain = async (kind: JobKind): Promise<void> => {
    for (let id; !stop.aborted && (id = await claimJob(kind));) await carryOut(kind, id, stop);
  };
  const fillSlots = async (): Promise<void> => {
    // An idle worker only reads.
    const waiting = await (await database()).job.groupBy({ by: ["kind"], where: { state: "QUEUED" }, _count: true });
    if (waiting.length > 0) await cancelJobsOfRemovedProjects(kinds);
    for (const { kind, busy } of lanes) {
      for (
        let left = waiting.find((each) => each.kind === kind.name)?._count ?? 0;
        left > 0 && busy.size < slots;
        left--
      ) {
        const slot: Promise<void> = drain(kind)
          .catch(logQueueError)
          .finally(() => busy.delete(slot));
        busy.add(slot);
      }
    }
  };
  if (slots > 0) await repeat(stop, POLL_MS, () => fillSlots().catch(logQueueError));
  await Promise.all(lanes.flatMap(({ busy }) => [...busy]));
}
