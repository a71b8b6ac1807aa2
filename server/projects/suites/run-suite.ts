import { runProjectCommand } from "@/server/engine/evidence/implementation";
import { runWithReports } from "@/server/engine/evidence/junit/reports";
import { planCommands } from "@/server/engine/evidence/probe-commands";
import { fullName } from "@/server/engine/evidence/test-case";
import { InputError } from "@/server/platform/errors";
import { sourceSchema } from "@/server/platform/git/remote-commit";
import { sourceOf } from "@/server/platform/git/repository";
import type { JobKind, JobStatus, RunningJob } from "@/server/platform/jobs/job";
import { addJobOnce, awaitJob, cancelJob, findJob } from "@/server/platform/jobs/queue";
import { assertProjectFolder } from "@/server/platform/roots";
import { listSome } from "@/server/platform/words";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { CONFIG_FILE, type ProjectConfig, type Suite } from "../config/config";
import { readConfigFile } from "../config/config-file";
import { checkOutForJob } from "../job-checkout";
import { findProject, getProject, openRepository } from "../projects";
import { snapshotOf } from "../snapshot";
import { readAnnotations } from "./annotations";
import { listTests } from "./listed-tests";
import { listingId, storeResult, suiteRefSchema, type SuiteRef, type SuiteResult } from "./results";

type Findings = Omit<SuiteResult, "command" | "report" | "finishedAt" | "durationMs">;

const inputSchema = suiteRefSchema.extend({ source: sourceSchema.optional() });

/** Does what a run does for a check, so that what is listed here is what a run will find. */
async function examine(
  copy: PrivateCopy,
  config: ProjectConfig,
  suite: Suite,
  report: RunningJob["report"],
): Promise<Findings> {
  const { files } = await copy.files();
  const annotations = await readAnnotations(copy.root, files);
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
    annotations: [],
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
  return tests.length > 0
    ? { fault: null, output: run.output, warnings, tests, annotations }
    : fail("reported no tests");
}

async function readSuite(folder: string, name: string): Promise<{ config: ProjectConfig; suite: Suite }> {
  assertProjectFolder(folder);
  const { config } = await readConfigFile(folder);
  const suite = new Map(Object.entries(config.suites ?? {})).get(name);
  if (!suite) throw new InputError(`${CONFIG_FILE} has no suite ${name}.`, "NOT_FOUND");
  return { config, suite };
}

/** Runs a suite of `onus.json` in a private copy. Unless it finishes, the listing before stays. */
export const listingJob: JobKind<SuiteResult> = {
  name: "listing",
  remedy: "Run the suite again.",
  async work({ input, folder, signal, report }) {
    const [{ projectId, suite: name, source }, start] = [inputSchema.parse(input), Date.now()];
    report({ step: "Copying the source" });
    const project = await checkOutForJob(await findProject(projectId), source, folder);
    const { config, suite } = await readSuite(project.folder, name);
    const snapshot = await snapshotOf(project, config, { folder, signal });
    const findings = await examine(await snapshot.openCopy(), config, suite, report);
    signal.throwIfAborted();
    const times = { finishedAt: new Date().toISOString(), durationMs: Date.now() - start };
    return { command: suite.command, report: suite.report, ...times, ...findings };
  },
  async onEnd(transaction, { input }, { result }) {
    if (result) await storeResult(transaction, inputSchema.parse(input), result);
  },
};

/** Queues a listing, and returns at once. */
export async function startSuite(ref: SuiteRef): Promise<void> {
  const project = await getProject(ref.projectId);
  await openRepository(project);
  await readSuite(project.folder, ref.suite);
  const input = { ...ref, source: (await sourceOf(project.repository)) ?? undefined };
  if (!(await addJobOnce(listingId(ref), { kind: listingJob.name, projectId: project.id, input })))
    throw new InputError(`The suite ${ref.suite} is already running.`, "CONFLICT");
}

export function latestListingJob(ref: SuiteRef): Promise<JobStatus | null> {
  return findJob({ key: listingId(ref) });
}

/** Returns once the listing has ended. */
export async function cancelSuite(ref: SuiteRef): Promise<void> {
  const job = await latestListingJob(ref);
  if (job && (await cancelJob(listingJob, job.id))) await awaitJob({ id: job.id });
}
