import { readdir } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@/server/base/errors";
import { database, transact, type RunRow } from "@/server/db/client";
import { removeWorkspace } from "@/server/workspace/workspace";
import { closeRun } from "./close-run";
import { executeRun, INTERRUPTION, THIS_PROCESS, workFolder } from "./execute";
import { settleReviews } from "./reviews/settle";

const CONCURRENT_RUNS = 2;
const POLL_MS = 200;
const SWEEP_MS = 5000;
const SILENT_TOO_LONG_MS = 120_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EPERM";
  }
}

function isAbandoned({ owner, heartbeatAt }: RunRow): boolean {
  const [host, pid] = (owner ?? "").split(" ");
  const local = owner !== THIS_PROCESS && host === hostname();
  if (local && (Number(pid) === process.pid || !isAlive(Number(pid)))) return true;
  return Date.now() - Number(heartbeatAt) > SILENT_TOO_LONG_MS;
}

/** Closes the runs whose process has died, and removes the private copies that nothing uses. */
export async function sweepAbandonedRuns(): Promise<void> {
  // Listed first: a folder is made only after its run is marked as running.
  const folders = await readdir(workFolder("")).catch(() => []);
  const running = await (await database()).run.findMany({ where: { state: "RUNNING" } });
  const abandoned = running.filter(isAbandoned);
  for (const { id, owner } of abandoned)
    await closeRun(id, { state: "RUNNING", owner }, { state: "INTERRUPTED", error: INTERRUPTION });
  const inUse = running.filter((run) => !abandoned.includes(run)).map(({ id }) => id);
  for (const name of folders.filter((each) => !inUse.includes(each))) await removeWorkspace(workFolder(name));
  await settleReviews();
}

async function claimNext(): Promise<string | null> {
  const next = await (
    await database()
  ).run.findFirst({ where: { state: "QUEUED" }, orderBy: { createdAt: "asc" }, select: { id: true } });
  if (!next) return null;
  const claim = { state: "RUNNING", owner: THIS_PROCESS, heartbeatAt: new Date() };
  const { count } = await transact((transaction) =>
    transaction.run.updateMany({ where: { id: next.id, state: "QUEUED" }, data: claim }),
  );
  return count > 0 ? next.id : null;
}

async function repeat(stop: AbortSignal, pauseMs: number, step: () => Promise<void>): Promise<void> {
  while (!stop.aborted) {
    await step().catch((error: unknown) => console.error(`onus: the queue met an error: ${messageOf(error)}`));
    await delay(pauseMs, undefined, { signal: stop }).catch(() => undefined);
  }
}

/** Takes runs from the database until `stop` aborts. Runs that are still queued then wait for the next start. */
export async function workQueue(stop: AbortSignal): Promise<void> {
  const takeOne = async (): Promise<void> => {
    const id = await claimNext();
    if (id) await executeRun(id, stop);
  };
  const workers = Array.from({ length: CONCURRENT_RUNS }, () => repeat(stop, POLL_MS, takeOne));
  await Promise.all([...workers, repeat(stop, SWEEP_MS, sweepAbandonedRuns)]);
}
