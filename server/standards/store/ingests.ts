import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { isOpen } from "@/server/platform/jobs/job";
import { addJobOnce, awaitJob, cancelJob, findJob, forgetJobs, listJobs } from "@/server/platform/jobs/queue";
import { LATEST_EDITION } from "../edition";
import type { StandardRef } from "../provision-ref";
import { readingJob, readingSchema } from "./reading-job";
import {
  addStandard,
  isStoredAs,
  listStandards,
  standardSummary,
  type AddedStandard,
  type NewStandard,
} from "./stored-standards";

/** Text this short is read sooner than a process starts. */
const SHORT_TEXT_BYTES = 32 * 1024;
const READING = readingJob();

// Shared by the dashboard's bundle and the worker, and present only in a process that serves or works.
const shared = globalThis as { onusIngests?: { stop: AbortSignal; untakenMs: number } };

/**
 * From now on, this process leaves standards to the queue. It waits for none once `stop` aborts, and only an upload
 * waits for one that no worker has taken in `untakenMs`.
 */
export function ingestOnQueue(stop: AbortSignal, untakenMs: number = Infinity): void {
  shared.onusIngests = { stop, untakenMs };
}

export class StillReading extends InputError {}

export interface IngestOptions {
  /** For an upload: cancels the reading. */
  signal?: AbortSignal;
  /** For a screen: give up waiting this long after the reading was queued, and do not repeat one that failed. */
  patienceMs?: number;
}

/** `addStandard`, as a job where this process serves or works. One file is read once at a time. */
export async function ingestStandard(
  typed: NewStandard,
  { signal, patienceMs }: IngestOptions = {},
): Promise<AddedStandard> {
  const given = { ...typed, id: typed.id.trim(), revision: typed.revision.trim() };
  const { id, revision, fileName, bytes, columns, actor } = given;
  const queue = shared.onusIngests;
  if (!queue || (bytes.length <= SHORT_TEXT_BYTES && /\.(md|txt)$/i.test(fileName))) return addStandard(given);

  const digest = Buffer.from(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).toString("hex");
  const [stored] = await listStandards(given);
  if (stored && isStoredAs(stored, digest, given)) return { ...stored, created: false };

  const key = digestOf([READING.name, id, revision, fileName, digest, columns, LATEST_EDITION]);
  const known = await findJob({ key });
  const hasFailed = known && !isOpen(known.state) && known.state !== "FINISHED";
  if (!known || (hasFailed && patienceMs === undefined))
    await addJobOnce(key, { kind: READING.name, input: { id, revision, fileName, columns, actor }, file: bytes });

  const { stop, untakenMs } = queue;
  const job = await awaitJob({ key }, ({ state, createdAt }) => {
    const limitMs = patienceMs ?? (state === "QUEUED" && !signal ? untakenMs : Infinity);
    return stop.aborted || signal?.aborted || Date.now() >= Date.parse(createdAt) + limitMs;
  });
  if (job?.state === "FINISHED") {
    const summary = await standardSummary(given);
    return { ...summary, created: !stored && summary.sourceDigest === digest };
  }
  if (job && isOpen(job.state)) {
    // A server that stops hangs up on its uploads, and they stay queued.
    if (stop.aborted || !signal?.aborted) {
      const doing = job.state === "QUEUED" ? "is waiting for a worker" : "is still being read";
      throw new StillReading(`${fileName} ${doing}.`, "CONFLICT");
    }
    await cancelJob(READING, job.id);
  }
  throw new InputError(job?.error ?? `Reading ${fileName} was cancelled.`, job?.code ?? "CONFLICT");
}

export interface IngestProgress extends StandardRef {
  fileName: string;
  /** No worker has taken it yet. */
  waiting: boolean;
  /** Null until the reader reports any. */
  fraction: number | null;
}

export async function runningIngests(): Promise<IngestProgress[]> {
  const open = (await listJobs(READING)).filter(({ state }) => isOpen(state));
  return open.map(({ input, state, fraction = null }) => {
    const { id, revision, fileName } = readingSchema.parse(input);
    return { id, revision, fileName, waiting: state === "QUEUED", fraction };
  });
}

async function jobIdsOf(ref: StandardRef): Promise<string[]> {
  return (await listJobs(READING)).flatMap((job) => {
    const { id, revision } = readingSchema.parse(job.input);
    return id === ref.id && revision === ref.revision ? job.id : [];
  });
}

/** Returns once its readings have ended. */
export async function cancelIngest(ref: StandardRef): Promise<void> {
  const ids = await jobIdsOf(ref);
  for (const id of ids) await cancelJob(READING, id);
  for (const id of ids) await awaitJob({ id });
}

/** The next look at a project that binds this standard reads its file again. */
export async function forgetFailedIngests(ref: StandardRef): Promise<void> {
  await forgetJobs({ id: { in: await jobIdsOf(ref) } });
}
