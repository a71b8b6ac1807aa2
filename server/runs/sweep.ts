import { readdir } from "node:fs/promises";
import { settleReviews } from "@/server/boards/reviews/settle";
import { database, type RunRow } from "@/server/platform/db/client";
import { removeFolder } from "@/server/platform/remove-folder";
import { hasDied, THIS_PROCESS } from "@/server/platform/this-process";
import { recoverApplies } from "./apply";
import { closeRun } from "./close-run";
import { executing, HEARTBEAT_MS, INTERRUPTION, workFolder } from "./execute";

/** Well above a database's restart, during which no worker can be heard. */
const SILENT_TOO_LONG_MS = 60_000;

function isAbandoned({ id, owner, heartbeatAt }: Pick<RunRow, "id" | "owner" | "heartbeatAt">): boolean {
  const silentMs = Date.now() - Number(heartbeatAt);
  // This process could not record how the run ended.
  if (owner === THIS_PROCESS) return !executing.has(id) && silentMs > HEARTBEAT_MS;
  return hasDied(owner ?? "") || silentMs > SILENT_TOO_LONG_MS;
}

/** Closes the runs and settles the applies whose process has died, and removes the private copies that nothing uses. */
export async function sweepAbandonedRuns(): Promise<void> {
  await recoverApplies(console.error);
  // Listed first: a folder is made only after its run is marked as running.
  const folders = await readdir(workFolder("")).catch(() => []);
  const running = await (
    await database()
  ).run.findMany({ where: { state: "RUNNING" }, select: { id: true, owner: true, heartbeatAt: true } });
  const inUse = new Set(running.map(({ id }) => id));
  for (const { id, owner } of running.filter(isAbandoned)) {
    await closeRun(id, { state: "RUNNING", owner }, { state: "INTERRUPTED", error: INTERRUPTION });
    inUse.delete(id);
  }
  for (const name of folders) if (!inUse.has(name) && !executing.has(name)) await removeFolder(workFolder(name));
  await settleReviews();
}
