import { join } from "node:path";
import { database, transactOnJob } from "../db/client";
import { isOutage } from "../db/outage";
import { withFullDiskExplained } from "../disk-full";
import { InputError, messageOf } from "../errors";
import { homeFolder } from "../folders";
import { removeFolder } from "../remove-folder";
import { repeat } from "../repeat";
import { THIS_PROCESS } from "../this-process";
import type { Ending, JobKind, Progress } from "./job";
import { endJob, findJob, touchJob } from "./queue";

const WATCH_INTERVAL_MS = 250;
export const HEARTBEAT_MS = 5000;

export type StopCause = "CANCELLED" | "INTERRUPTED";

/** The jobs that this process is carrying out. */
export const underWay = new Set<string>();

export function workFolder(jobId: string): string {
  return join(homeFolder(), "work", jobId);
}

export function interruption({ name, remedy }: JobKind): Ending<never> {
  return { state: "INTERRUPTED", error: `Onus stopped before this ${name} ended. ${remedy}` };
}

/** Stores the job's progress, shows that its owner lives, and passes on a cancellation from any process. */
async function watchOver(id: string, progress: Progress, controller: AbortController): Promise<void> {
  const row = await (await database()).job.findUnique({ where: { id } });
  if (row?.cancelRequested) controller.abort("CANCELLED");
  else if (row?.state !== "RUNNING") controller.abort("INTERRUPTED");
  else if (row.progress !== JSON.stringify(progress) || Date.now() - Number(row.heartbeatAt) > HEARTBEAT_MS)
    await transactOnJob((transaction) => touchJob(transaction, id, progress));
}

function endingAfter(error: unknown, kind: JobKind, signal: AbortSignal): Ending<never> {
  if (signal.reason === "CANCELLED") return { state: "CANCELLED" };
  if (signal.aborted) return interruption(kind);
  if (isOutage(error))
    return { state: "INTERRUPTED", error: `The database went away during this ${kind.name}. ${kind.remedy}` };
  return { state: "FAILED", error: messageOf(error), code: error instanceof InputError ? error.code : undefined };
}

/** Carries a job that this process owns to its end, whatever that is. Abort `stop` with a `StopCause`. */
export async function carryOut<Result>(kind: JobKind<Result>, id: string, stop: AbortSignal): Promise<void> {
  const [controller, ended] = [new AbortController(), new AbortController()];
  const [signal, folder] = [AbortSignal.any([controller.signal, stop]), workFolder(id)];
  let progress: Progress = {};
  // A missed look is made up for by the next.
  void repeat(ended.signal, WATCH_INTERVAL_MS, () => watchOver(id, progress, controller).catch(() => undefined));
  underWay.add(id);
  let ending: Ending<Result>;
  try {
    const input = (await findJob({ id }))?.input;
    const result = await kind.work({ id, input, folder, signal, report: (latest) => (progress = latest) });
    ending = { state: "FINISHED", result };
  } catch (error) {
    ending = endingAfter(withFullDiskExplained(error), kind, signal);
  } finally {
    ended.abort();
  }
  try {
    if (await endJob(kind, { id, state: "RUNNING", owner: THIS_PROCESS }, ending)) await kind.afterEnd?.(id, ending);
  } finally {
    underWay.delete(id);
    await removeFolder(folder);
  }
}
