import { join } from "node:path";
import { runProjectCommand } from "@/server/engine/evidence/implementation";
import { runWithReports } from "@/server/engine/evidence/junit/reports";
import { planCommands } from "@/server/engine/evidence/probe-commands";
import { fullName } from "@/server/engine/evidence/test-case";
import { InputError, messageOf } from "@/server/platform/errors";
import { removeFolder } from "@/server/platform/remove-folder";
import { listSome } from "@/server/platform/words";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { CONFIG_FILE, type ProjectConfig, type Suite } from "../config/config";
import { readConfigFile } from "../config/config-file";
import { getProject } from "../projects";
import { readAnnotations } from "./annotations";
import { listTests } from "./listed-tests";
import { storeResult, suiteFolder, type SuiteRef, type SuiteResult } from "./results";

type Findings = Omit<SuiteResult, "command" | "report" | "finishedAt" | "durationMs">;

interface Running {
  controller: AbortController;
  ended: Promise<void>;
}

// Shared by every bundle of the process that serves.
const shared = globalThis as { onusSuites?: Map<string, Running> };
const running = (shared.onusSuites ??= new Map<string, Running>());

function failure(fault: string, output: string = ""): Findings {
  return { fault, output, warnings: [], tests: [], annotations: [] };
}

/** Does what a run does for a check, so that what is listed here is what a run will find. */
async function examine(copy: PrivateCopy, config: ProjectConfig, suite: Suite): Promise<Findings> {
  const { files } = await copy.files();
  const annotations = await readAnnotations(copy.root, files);
  const warnings: string[] = [];
  for (const planned of planCommands(config, copy.root, files).filter(({ purpose }) => purpose === "build")) {
    const { outcome, ending } = await runProjectCommand(copy, planned);
    if (outcome === "PASSED") continue;
    warnings.push(`The build, ${planned.command}, ${ending}.`);
    break;
  }
  const buildOutput = new Set((await copy.drift()).added);
  const { run, cases, altered } = await runWithReports(copy, { ...suite, reports: [suite.report], buildOutput });
  const found = cases.get(suite.report) ?? [];
  const fail = (cause: string): Findings => ({ ...failure(`The command ${cause}.`, run.output), warnings });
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

async function runSuite(
  ref: SuiteRef,
  projectRoot: string,
  config: ProjectConfig,
  suite: Suite,
  signal: AbortSignal,
): Promise<void> {
  const [folder, start] = [join(suiteFolder(ref), "work"), Date.now()];
  const options = {
    projectRoot,
    folder,
    ignoredDependencies: config.ignored_dependencies,
    sandbox: config.sandbox,
    signal,
  };
  // A server that was killed leaves its copy behind.
  const findings = await removeFolder(folder)
    .then(async () => examine(await (await SourceSnapshot.take(options)).openCopy(), config, suite))
    .catch((error: unknown) => failure(messageOf(error)));
  const times = { finishedAt: new Date().toISOString(), durationMs: Date.now() - start };
  if (!signal.aborted) await storeResult(ref, { command: suite.command, report: suite.report, ...times, ...findings });
  await removeFolder(folder);
}

/** Starts a suite of `onus.json` in a private copy, and returns at once. */
export async function startSuite(ref: SuiteRef): Promise<void> {
  const { repository, folder } = await getProject(ref.projectId);
  const { config } = await readConfigFile(folder);
  const suite = new Map(Object.entries(config.suites ?? {})).get(ref.suite);
  if (!suite) throw new InputError(`${CONFIG_FILE} has no suite ${ref.suite}.`, "NOT_FOUND");
  if (isRunning(ref)) throw new InputError(`The suite ${ref.suite} is already running.`, "CONFLICT");
  const controller = new AbortController();
  const ended = runSuite(ref, repository, config, suite, controller.signal)
    .catch((error: unknown) => console.error(`onus: the suite ${ref.suite} met an error: ${messageOf(error)}`))
    .finally(() => running.delete(suiteFolder(ref)));
  running.set(suiteFolder(ref), { controller, ended });
}

export function isRunning(ref: SuiteRef): boolean {
  return running.has(suiteFolder(ref));
}

/** The result of the run before stays. */
export async function cancelSuite(ref: SuiteRef): Promise<void> {
  const run = running.get(suiteFolder(ref));
  run?.controller.abort();
  await run?.ended;
}

export function stopSuites(): void {
  for (const { controller } of running.values()) controller.abort();
}
