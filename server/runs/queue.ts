import { connection, database, transactOnRun } from "@/server/platform/db/client";
import { messageOf } from "@/server/platform/errors";
import { repeat } from "@/server/platform/repeat";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { closeRun } from "./close-run";
import { executeRun } from "./execute";
import { sweepAbandonedRuns } from "./sweep";

const POLL_MS = 200;
const SWEEP_MS = 5000;
const OFFERS_AT_ONCE = 500;

async function oldestQueued(take: number): Promise<string[]> {
  const runs = await (
    await database()
  ).run.findMany({ where: { state: "QUEUED" }, orderBy: { createdAt: "asc" }, select: { id: true }, take });
  return runs.map(({ id }) => id);
}

/** One that has begun runs to its end. */
export async function cancelRunsOfRemovedProjects(actor?: string): Promise<void> {
  const where = { state: "QUEUED", project: { removed: true } };
  for (const { id } of await (await database()).run.findMany({ where, select: { id: true } }))
    await closeRun(id, { state: "QUEUED" }, { state: "CANCELLED", error: "Its project was removed.", actor });
}

/** The job and the run change hands in one transaction, so no death between the two can lose a run. */
async function claimNext(): Promise<string | null> {
  // An idle worker only reads.
  if ((await oldestQueued(1)).length === 0) return null;
  await cancelRunsOfRemovedProjects();
  const { takeRun } = await connection();
  return transactOnRun(async (transaction) => {
    for (let id; (id = await takeRun(transaction));) {
      const data = { state: "RUNNING", owner: THIS_PROCESS, heartbeatAt: new Date() };
      // A run may have been cancelled while it waited, or its project removed.
      const where = { id, state: "QUEUED", project: { removed: false } };
      if ((await transaction.run.updateMany({ where, data })).count > 0) return id;
    }
    return null;
  });
}

/** A run that was moved or restored into this database came without its job. */
async function offerQueuedRuns(): Promise<void> {
  const [ids, { offerRuns }] = [await oldestQueued(OFFERS_AT_ONCE), await connection()];
  if (ids.length > 0) await transactOnRun((transaction) => offerRuns(transaction, ids));
}

/** Takes runs from the database until `stop` aborts. Runs that are still queued then wait for the next start. */
export async function workQueue(stop: AbortSignal, concurrency: number = 2): Promise<void> {
  const keepUp = (pauseMs: number, step: () => Promise<void>): Promise<void> =>
    repeat(stop, pauseMs, () =>
      step().catch((error: unknown) => console.error(`onus: the queue met an error: ${messageOf(error)}`)),
    );
  const drain = async (): Promise<void> => {
    for (let id; !stop.aborted && (id = await claimNext());) await executeRun(id, stop);
  };
  const workers = Array.from({ length: concurrency }, () => keepUp(POLL_MS, drain));
  await Promise.all([...workers, keepUp(SWEEP_MS, sweepAbandonedRuns), keepUp(SWEEP_MS, offerQueuedRuns)]);
}
