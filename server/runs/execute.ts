import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { orderSchema } from "@/server/audit/events";
import { settleReviews } from "@/server/boards/reviews/settle";
import { configuredTarget, database, transactOnRun } from "@/server/platform/db/client";
import { isOutage } from "@/server/platform/db/outage";
import { withFullDiskExplained } from "@/server/platform/disk-full";
import { InputError, messageOf } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { checkOutSource } from "@/server/platform/git/clones";
import { discardFolder } from "@/server/platform/remove-folder";
import { repeat } from "@/server/platform/repeat";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { checkedOutAt, projectOf } from "@/server/projects/project";
import { closeRun, type Closing } from "./close-run";
import { runPipeline } from "./pipeline";
import { RunLog } from "./run-log";
import type { Job } from "./stages/begin";

const WATCH_INTERVAL_MS = 250;
export const HEARTBEAT_MS = 5000;

export type StopCause = "CANCELLED" | "INTERRUPTED";
export const INTERRUPTION = "Onus stopped before this run ended. Nothing was applied; run it again.";
const OUTAGE = "The database went away during this run. Nothing was applied; run it again.";

/** The runs that this process is carrying out. */
export const executing = new Set<string>();

export function workFolder(runId: string): string {
  return join(homeFolder(), "work", runId);
}

/** Shows that the run's owner lives, and passes on a cancellation from any process. */
async function watchOver(id: string, controller: AbortController): Promise<void> {
  const row = await (await database()).run.findUniqueOrThrow({ where: { id } });
  if (row.cancelRequested) controller.abort("CANCELLED");
  else if (row.state !== "RUNNING") controller.abort("INTERRUPTED");
  else if (Date.now() - Number(row.heartbeatAt) > HEARTBEAT_MS) {
    await transactOnRun((transaction) =>
      transaction.run.updateMany({ where: { id, state: "RUNNING" }, data: { heartbeatAt: new Date() } }),
    );
  }
}

async function jobOf(id: string): Promise<Omit<Job, "log">> {
  const run = await (await database()).run.findUniqueOrThrow({ where: { id }, include: { project: true } });
  const [order, folder] = [orderSchema.parse(JSON.parse(run.order)), workFolder(id)];
  const project = projectOf(run.project);
  if (order.source)
    return { order, folder, project: checkedOutAt(project, await checkOutSource(order.source, folder)) };
  if (configuredTarget().kind === "postgres" && !existsSync(project.folder)) {
    throw new InputError(
      `The folder ${project.folder} does not exist on ${hostname()}, which took this run. For workers on other machines, add the project by its git URL.`,
    );
  }
  return { order, folder, project };
}

function closingAfter(error: unknown, signal: AbortSignal): Closing {
  if (signal.reason === "CANCELLED") return { state: "CANCELLED" };
  if (signal.aborted) return { state: "INTERRUPTED", error: INTERRUPTION };
  if (isOutage(error)) return { state: "INTERRUPTED", error: OUTAGE };
  return { state: "FAILED", error: messageOf(error), badInput: error instanceof InputError };
}

/** Carries a run that this process owns to its end, whatever that is. Abort `stop` with a `StopCause`. */
export async function executeRun(id: string, stop: AbortSignal): Promise<void> {
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, stop]);
  const ended = new AbortController();
  // A missed look is made up for by the next.
  void repeat(ended.signal, WATCH_INTERVAL_MS, () => watchOver(id, controller).catch(() => undefined));
  executing.add(id);
  let closing: Closing;
  try {
    const job = { ...(await jobOf(id)), log: new RunLog(id, THIS_PROCESS, signal) };
    closing = { state: "FINISHED", conclusion: await runPipeline(job) };
  } catch (error) {
    closing = closingAfter(withFullDiskExplained(error), signal);
  } finally {
    ended.abort();
  }
  try {
    await closeRun(id, { state: "RUNNING", owner: THIS_PROCESS }, closing);
    await settleReviews(id);
  } finally {
    executing.delete(id);
    await discardFolder(workFolder(id), join(homeFolder(), "trash"));
  }
}
