import { readdir } from "node:fs/promises";
import { database, type JobRow } from "../db/client";
import { removeFolder } from "../remove-folder";
import { hasDied, THIS_PROCESS } from "../this-process";
import { HEARTBEAT_MS, interruption, underWay, workFolder } from "./carry-out";
import type { JobKind } from "./job";
import { endJob, forgetJobs } from "./queue";

/** Well above a database's restart, during which no worker can be heard. */
export const SILENT_TOO_LONG_MS = 60_000;
/** How long a screen can still say how a job ended. */
const REMEMBERED_MS = 24 * 60 * 60_000;

function isAbandoned({ id, owner, heartbeatAt }: JobRow): boolean {
  const silentMs = Date.now() - Number(heartbeatAt);
  // This process could not record how the job ended.
  if (owner === THIS_PROCESS) return !underWay.has(id) && silentMs > HEARTBEAT_MS;
  return hasDied(owner ?? "") || silentMs > SILENT_TOO_LONG_MS;
}

/** Ends the jobs of these kinds whose process has died, and removes the folders that no job uses. */
export async function sweepJobs(kinds: readonly JobKind[]): Promise<void> {
  // Listed first: a folder is made only after its job is marked as running.
  const folders = await readdir(workFolder("")).catch(() => []);
  const running = await (await database()).job.findMany({ where: { state: "RUNNING" } });
  const inUse = new Set(running.map(({ id }) => id));
  for (const { id, state, owner, kind: name } of running.filter(isAbandoned)) {
    const kind = kinds.find((each) => each.name === name);
    if (kind) await endJob(kind, { id, state, owner }, interruption(kind));
    inUse.delete(id);
  }
  for (const name of folders) if (!inUse.has(name) && !underWay.has(name)) await removeFolder(workFolder(name));
  await forgetJobs({ endedAt: { lt: new Date(Date.now() - REMEMBERED_MS) } });
}
