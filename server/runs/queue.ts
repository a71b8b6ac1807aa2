import { cancelJobsOfRemovedProjects } from "@/server/platform/jobs/queue";
import { logQueueError, takeJobs } from "@/server/platform/jobs/worker";
import { repeat } from "@/server/platform/repeat";
import { trialJob } from "@/server/projects/counterexamples/trial-job";
import { listingJob } from "@/server/projects/suites/run-suite";
import { readingJob } from "@/server/standards/store/reading-job";
import { runJob } from "./execute";
import { sweep } from "./sweep";

const SWEEP_MS = 5000;

/** Every kind of long work. */
const KINDS = [runJob, readingJob(), listingJob, trialJob];

export function cancelWorkOfRemovedProjects(actor: string): Promise<void> {
  return cancelJobsOfRemovedProjects(KINDS, actor);
}

/** Works and sweeps until `stop` aborts. With a `concurrency` of 0, it only sweeps. */
export async function workQueue(stop: AbortSignal, concurrency: number = 2): Promise<void> {
  await Promise.all([
    takeJobs(KINDS, concurrency, stop),
    repeat(stop, SWEEP_MS, () => sweep(KINDS).catch(logQueueError)),
  ]);
}
