import { z } from "zod";
import type { JobRow, Transaction } from "../db/client";
import { HTTP_STATUS, type InputError } from "../errors";

const stateSchema = z.enum(["QUEUED", "RUNNING", "FINISHED", "FAILED", "CANCELLED", "INTERRUPTED"]);
export type JobState = z.infer<typeof stateSchema>;

const progressSchema = z.object({ step: z.string().optional(), fraction: z.number().optional() });
export type Progress = z.infer<typeof progressSchema>;

const failureSchema = z.object({
  error: z.string().optional(),
  /** Set where the fault lies in what the user gave. */
  code: z.enum(Object.keys(HTTP_STATUS) as InputError["code"][]).optional(),
});
type Failure = z.infer<typeof failureSchema>;

/** What any process can tell of a job. */
export interface JobStatus extends Progress, Failure {
  id: string;
  state: JobState;
  input: unknown;
  createdAt: string;
}

export function statusOf({ id, state, input, progress, failure, createdAt }: JobRow): JobStatus {
  return {
    id,
    state: stateSchema.parse(state),
    input: JSON.parse(input),
    createdAt: createdAt.toISOString(),
    ...progressSchema.parse(JSON.parse(progress)),
    ...failureSchema.parse(JSON.parse(failure ?? "{}")),
  };
}

export function isOpen(state: JobState): boolean {
  return state === "QUEUED" || state === "RUNNING";
}

export interface Ending<Result> extends Failure {
  state: Exclude<JobState, "QUEUED" | "RUNNING">;
  /** Set where it finished. */
  result?: Result;
  /** Who cancelled it. Not set where its own process was told to stop. */
  actor?: string;
  /** Of one that was interrupted, its last heartbeat. Its end may be recorded much later. */
  lastSeenAt?: Date;
}

export interface RunningJob {
  id: string;
  input: unknown;
  /** For its own use, and removed when it has ended. */
  folder: string;
  signal: AbortSignal;
  report: (progress: Progress) => void;
}

/** One kind of long work. A worker has slots for each kind, so a job may wait on a job of another kind. */
export interface JobKind<Result = unknown> {
  /** Stored with each job, and used in messages. */
  name: string;
  /** What to do about one that was interrupted. */
  remedy: string;
  work(job: RunningJob): Promise<Result>;
  /** Called in the transaction that changes an open job. */
  onChange?(
    transaction: Transaction,
    id: string,
    change: { state: "RUNNING" } | { cancelRequested: true },
  ): Promise<void>;
  /** Called once, in the transaction that ends the job, whichever process does that. */
  onEnd?(transaction: Transaction, job: JobStatus, ending: Ending<Result>): Promise<void>;
  /** Called by the process that did the work, if its ending is the one that was stored. */
  afterEnd?(id: string, ending: Ending<Result>): Promise<void>;
}
