import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { connection, database, transact, transactOnJob, type JobRow, type Transaction } from "../db/client";
import { MEGABYTE } from "../read-file";
import { THIS_PROCESS } from "../this-process";
import { isOpen, statusOf, type Ending, type JobKind, type JobStatus, type Progress } from "./job";

// Every change to a job is conditional on the state that it was seen in, so of two processes only one succeeds.

const FOLLOW_MS = 100;
/** Prisma copies a value several times over, so a large file goes in parts. */
const PART_BYTES = MEGABYTE;

interface NewJob {
  kind: string;
  projectId?: string;
  input?: unknown;
  /** Kept until the job ends. */
  file?: Uint8Array;
}

/** With an `owner`, it is running from the start, and no worker takes it. Returns its id. */
export async function addJob(
  transaction: Transaction,
  { input = null, file = new Uint8Array(), ...job }: NewJob & { key?: string; owner?: string },
): Promise<string> {
  const id = randomBytes(6).toString("hex");
  const claim = job.owner ? { state: "RUNNING", heartbeatAt: new Date() } : { state: "QUEUED" };
  await transaction.job.create({ data: { id, ...job, ...claim, input: JSON.stringify(input) } });
  for (let offset = 0; offset < file.length; offset += PART_BYTES) {
    const content = new Uint8Array(file.subarray(offset, offset + PART_BYTES));
    await transaction.jobFile.create({ data: { jobId: id, offset, content }, select: { offset: true } });
  }
  return id;
}

/** Takes the place of an ended job with this key. False where an open one has it. */
export function addJobOnce(key: string, job: NewJob): Promise<boolean> {
  return transact(async (transaction) => {
    await transaction.job.deleteMany({ where: { key, endedAt: { not: null } } });
    if ((await transaction.job.count({ where: { key } })) > 0) return false;
    await addJob(transaction, { ...job, key });
    return true;
  });
}

export async function fileOfJob(jobId: string): Promise<Buffer> {
  const parts = await (await database()).jobFile.findMany({ where: { jobId }, orderBy: { offset: "asc" } });
  return Buffer.concat(parts.map(({ content }) => content));
}

export async function findJob(where: { id: string } | { key: string }): Promise<JobStatus | null> {
  const row = await (await database()).job.findUnique({ where });
  return row && statusOf(row);
}

/** Oldest first. */
export async function listJobs(kind: JobKind): Promise<JobStatus[]> {
  const rows = await (await database()).job.findMany({ where: { kind: kind.name }, orderBy: { createdAt: "asc" } });
  return rows.map(statusOf);
}

/** The job once it has ended, or as it is when `givesUp` says so. */
export async function awaitJob(
  where: { id: string } | { key: string },
  givesUp: (job: JobStatus) => boolean = () => false,
): Promise<JobStatus | null> {
  for (; ; await delay(FOLLOW_MS)) {
    const job = await findJob(where);
    if (!job || !isOpen(job.state) || givesUp(job)) return job;
  }
}

/** Makes this process the owner of the job that has waited longest, and returns its id. */
export async function claimJob(kind: JobKind): Promise<string | null> {
  const db = await connection();
  const jobs = db.qualified("Job");
  return transactOnJob(async (transaction) => {
    const [job] = await transaction.$queryRawUnsafe<{ id: string }[]>(
      `UPDATE ${jobs} SET "state" = 'RUNNING' WHERE "id" = (
        SELECT "id" FROM ${jobs} WHERE "state" = 'QUEUED' AND "kind" = $1
          AND NOT EXISTS (SELECT 1 FROM ${db.qualified("Project")} p WHERE p."id" = "projectId" AND p."removed")
        ORDER BY "createdAt" LIMIT 1 ${db.skipLocked}
      ) RETURNING "id"`,
      kind.name,
    );
    if (!job) return null;
    await transaction.job.update({ where: { id: job.id }, data: { owner: THIS_PROCESS, heartbeatAt: new Date() } });
    await kind.onChange?.(transaction, job.id, { state: "RUNNING" });
    return job.id;
  });
}

/** Shows that its owner lives. False where this process no longer owns it. */
export async function touchJob(transaction: Transaction, id: string, progress?: Progress): Promise<boolean> {
  const data = { heartbeatAt: new Date(), progress: progress && JSON.stringify(progress) };
  return (await transaction.job.updateMany({ where: { id, state: "RUNNING", owner: THIS_PROCESS }, data })).count > 0;
}

/** Ends the job, provided that it is still as `seen`. Says whether it was. */
export function endJob<Result>(
  kind: JobKind<Result>,
  seen: Pick<JobRow, "id" | "state"> & Partial<Pick<JobRow, "owner">>,
  ending: Ending<Result>,
): Promise<boolean> {
  const { state, error, code } = ending;
  const data = { state, failure: JSON.stringify({ error, code }), endedAt: new Date() };
  return transactOnJob(async (transaction) => {
    const [row] = await transaction.job.updateManyAndReturn({ where: seen, data });
    if (!row) return false;
    await transaction.jobFile.deleteMany({ where: { jobId: row.id } });
    await kind.onEnd?.(transaction, statusOf(row), {
      ...ending,
      ...(state === "CANCELLED" && row.cancelledBy !== null && { actor: row.cancelledBy }),
      ...(state === "INTERRUPTED" && row.heartbeatAt && { lastSeenAt: row.heartbeatAt }),
    });
    return true;
  });
}

/** Ends a job that waits, and asks the owner of a running one to stop. False where it has already ended. */
export async function cancelJob(kind: JobKind, id: string, actor?: string): Promise<boolean> {
  if (await endJob(kind, { id, state: "QUEUED" }, { state: "CANCELLED", actor })) return true;
  return transactOnJob(async (transaction) => {
    const change = { cancelRequested: true } as const;
    const { count } = await transaction.job.updateMany({ where: { id, state: "RUNNING" }, data: change });
    if (count === 0) return false;
    await transaction.job.updateMany({ where: { id, cancelledBy: null }, data: { cancelledBy: actor ?? null } });
    await kind.onChange?.(transaction, id, change);
    return true;
  });
}

/** One that has begun runs to its end. */
export async function cancelJobsOfRemovedProjects(kinds: readonly JobKind[], actor?: string): Promise<void> {
  const waiting = await (await database()).job.findMany({ where: { state: "QUEUED", project: { removed: true } } });
  for (const { id, state, kind: name } of waiting) {
    const kind = kinds.find((each) => each.name === name);
    if (kind) await endJob(kind, { id, state }, { state: "CANCELLED", error: "Its project was removed.", actor });
  }
}

/** An open job is never forgotten. */
export async function forgetJobs(where: { id: { in: string[] } } | { endedAt: { lt: Date } }): Promise<void> {
  const ended = { AND: [where, { endedAt: { not: null } }] };
  // An idle worker only reads.
  if ((await (await database()).job.count({ where: ended })) > 0)
    await transact((transaction) => transaction.job.deleteMany({ where: ended }));
}
