import { checkedOutAt, projectOf } from "@/server/catalog/project";
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { orderSchema } from "@/server/audit/events";
import { withFullDiskExplained } from "@/server/base/disk-full";
import { InputError, messageOf } from "@/server/base/errors";
import { homeFolder } from "@/server/base/folders";
import { repeat } from "@/server/base/repeat";
import { THIS_PROCESS } from "@/server/base/this-process";
import { configuredTarget, database, transactOnRun } from "@/server/db/client";
import { isOutage } from "@/server/db/outage";
import { checkOutSource } from "@/server/workspace/clones";
import { discardFolder } from "@/server/workspace/remove-folder";
import { closeRun, type Closing } from "./close-run";
import { runPipeline } from "./pipeline";
import { settleReviews } from "./reviews/settle";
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
