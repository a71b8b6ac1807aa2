import { runProjectCommand } from "@/server/engine/evidence/implementation";
import { runWithReports } from "@/server/engine/evidence/junit/reports";
import { planCommands } from "@/server/engine/evidence/probe-commands";
import { fullName } from "@/server/engine/evidence/test-case";
import { transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { sourceSchema } from "@/server/platform/git/remote-commit";
import { sourceOf } from "@/server/platform/git/repository";
import { carryOut } from "@/server/platform/jobs/carry-out";
import type { JobKind, JobStatus, RunningJob } from "@/server/platform/jobs/job";
import { addJob, addJobOnce, awaitJob, cancelJob, findJob } from "@/server/platform/jobs/queue";
import { assertProjectFolder } from "@/server/platform/roots";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { listSome } from "@/server/platform/words";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { type ProjectConfig, type Suite } from "../config/config";
import { readConfigFile } from "../config/config-file";
import { checkOutForJob } from "../job-checkout";
import type { LoadedProject } from "../load-project";
import type { Project } from "../project";
import { findProject, getProject, openRepository } from "../projects";
import { snapshotOf } from "../snapshot";
import { listTests } from "./listed-tests";
import { suiteNamed } from "./look-up";
import { lastResult, listingId, storeResult, suiteRefSchema, type SuiteRef, type SuiteResult } from "./results";
import { readTestSources } from "./test-sources";

type Findings = Omit<SuiteResult, "command" | "report" | "finishedAt" | "durationMs" | "testsDigest">;

const inputSchema = suiteRefSchema.extend({ source: sourceSchema.optional() });

/** Does what a run does for a check, so that what is listed here is what a run will find. */
async function examine(
  copy: PrivateCopy,
  config: ProjectConfig,
  suite: Suite,
  report: RunningJob["report"],
): Promise<Findings> {
  const { files } = await copy.files();
  const warnings: string[] = [];
  for (const planned of planCommands(config, copy.root, files).filter(({ purpose }) => purpose === "build")) {
    report({ step: "Building" });
    const { outcome, ending } = await runProjectCommand(copy, planned);
    if (outcome === "PASSED") continue;
    warnings.push(`The build, ${planned.command}, ${ending}.`);
    break;
  }
  report({ step: "Running the tests" });
  const buildOutput = new Set((await copy.drift()).added);
  const { run, cases, altered } = await runWithReports(copy, { ...suite, reports: [suite.report], buildOutput });
  const found = cases.get(suite.report) ?? [];
  const fail = (cause: string): Findings => ({
    fault: `The command ${cause}.`,
    output: run.output,
    warnings,
    tests: [],
  });
  if (run.outcome === "ERROR") return fail(run.ending);
  if (typeof found === "string") return fail(`${run.ending}, and ${found}`);

  const crashes = found.filter(({ crash }) => crash).map(fullName);
  if (crashes.length > 0) warnings.push(`The tests of ${listSome(crashes)} did not run.`);
  if (altered.length > 0)
    warnings.push(
      `The suite wrote ${listSome(altered)}. Its tests establish nothing until it leaves the source alone, or git ignores what it writes.`,
    );
  const tests = listTests(found);
  return tests.length > 0 ? { fault: null, output: run.output, warnings, tests } : fail("reported no tests");
}

async function readConfig(folder: string): Promise<ProjectConfig> {
  assertProjectFolder(folder);
  return (await readConfigFile(folder)).config;
}

async function list(project: Project, config: ProjectConfig, name: string, job: RunningJob): Promise<SuiteResult> {
  const [suite, start] = [suiteNamed(config, name), Date.now()];
  // Before the copy, so that a test which is edited meanwhile makes the listing out of date.
  const { digest: testsDigest } = await readTestSources(project.folder);
  const snapshot = await snapshotOf(project, config, { folder: job.folder, signal: job.signal });
  const findings = await examine(await snapshot.openCopy(), config, suite, job.report);
  job.signal.throwIfAborted();
  const times = { finishedAt: new Date().toISOString(), durationMs: Date.now() - start };
  return { command: suite.command, report: suite.report, testsDigest, ...times, ...findings };
}

/** Runs a suite of `onus.json` in a private copy. Unless it finishes, the listing before stays. */
export const listingJob: JobKind<SuiteResult> = {
  name: "listing",
  remedy: "Run the suite again.",
  async work(job) {
    const { projectId, suite, source } = inputSchema.parse(job.input);
    job.report({ step: "Copying the source" });
    const project = await checkOutForJob(await findProject(projectId), source, job.folder);
    return list(project, await readConfig(project.folder), suite, job);
  },
  async onEnd(transaction, { input }, { result }) {
    if (result) await storeResult(transaction, inputSchema.parse(input), result);
  },
};

/** Queues a listing, and returns at once. */
export async function startSuite(ref: SuiteRef): Promise<void> {
  const project = await getProject(ref.projectId);
  await openRepository(project);
  suiteNamed(await readConfig(project.folder), ref.suite);
  const input = { ...ref, source: (await sourceOf(project.repository)) ?? undefined };
  if (!(await addJobOnce(listingId(ref), { kind: listingJob.name, projectId: project.id, input })))
    throw new InputError(`The suite ${ref.suite} is already running.`, "CONFLICT");
}

/** Lists a suite in this process, by the settings that `project` was loaded with, whatever the checkout's are now. */
export async function runSuite(project: LoadedProject, suite: string, stop: AbortSignal): Promise<SuiteResult> {
  const ref = { projectId: project.id, suite };
  const job = { kind: listingJob.name, projectId: project.id, input: ref, owner: THIS_PROCESS };
  const id = await transact((transaction) => addJob(transaction, job));
  await carryOut({ ...listingJob, work: (running) => list(project, project.config, suite, running) }, id, stop);
  const ended = await findJob({ id });
  const result = ended?.state === "FINISHED" && (await lastResult(ref));
  if (result) return result;
  if (ended?.state === "FAILED" && !ended.code) throw new Error(ended.error);
  throw new InputError(ended?.error ?? `The suite ${suite} was stopped before it listed its tests.`, ended?.code);
}

export function latestListingJob(ref: SuiteRef): Promise<JobStatus | null> {
  return findJob({ key: listingId(ref) });
}

/** Returns once the listing has ended. */
export async function cancelSuite(ref: SuiteRef): Promise<void> {
  const job = await latestListingJob(ref);
  if (job && (await cancelJob(listingJob, job.id))) await awaitJob({ id: job.id });
}
