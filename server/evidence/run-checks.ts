import { existsSync } from "node:fs";
import { lstat, readFile, realpath, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { groupBy } from "@/server/base/collections";
import { MEGABYTE } from "@/server/base/read-file";
import { listSome } from "@/server/base/words";
import type { BindingOf } from "@/server/projects/bindings";
import { isDecisive, type Check } from "@/server/projects/config";
import type { CommandResult } from "@/server/workspace/command-result";
import { isInside } from "@/server/workspace/dependencies";
import type { Workspace } from "@/server/workspace/workspace";
import type { CheckResult } from "./evidence";
import { judgeCases, readJunit, type TestCase } from "./junit";
import { scriptRunBy, simpleCommands } from "./shell-words";
import type { Taint } from "./taint";

const DEFAULT_CHECK_SECONDS = 600;
const MAX_REPORT_BYTES = 128 * MEGABYTE;

export interface PlannedCheck {
  binding: BindingOf<"check">;
  taint: Taint | null;
}

function resultFor(
  { entry, provisions }: BindingOf<"check">,
  rest: Pick<CheckResult, "outcome" | "ending" | "disqualified" | "awaitsReview" | "run">,
): CheckResult {
  return { checkId: entry.id, command: entry.command, provisions, decisive: isDecisive(entry), ...rest };
}

/** The report's place, unless a link or `..` would lead out of the copy. */
async function reportPath(root: string, report: string): Promise<string | null> {
  const folder = await realpath(dirname(join(root, report))).catch(() => null);
  return folder && isInside(root, folder) ? join(root, report) : null;
}

async function readReport(root: string, report: string): Promise<TestCase[] | string> {
  const path = await reportPath(root, report);
  const facts = path && (await lstat(path).catch(() => null));
  if (!path || !facts || !facts.isFile()) return `wrote no report at ${report}`;
  if (facts.size > MAX_REPORT_BYTES) return `wrote a report over the limit of ${MAX_REPORT_BYTES / MEGABYTE} MB`;
  return readJunit(await readFile(path, "utf8")) ?? `wrote ${report}, which is not well-formed XML`;
}

/** An interpreter fails with an ordinary exit code when its script is missing, which is no finding about the source. */
function missingScript(root: string, command: string): string | undefined {
  const scripts = simpleCommands(command).flatMap((each) =>
    each.program.includes("/") ? [] : (scriptRunBy(each) ?? []),
  );
  return scripts.find((script) => !/[*?]/.test(script) && !existsSync(join(root, script)));
}

function outcomeOf(
  check: Check,
  run: CommandResult,
  root: string,
  report?: TestCase[] | string,
): Pick<CheckResult, "outcome" | "ending"> {
  if (run.outcome === "ERROR") return { outcome: "ERROR", ending: run.ending };
  if (check.junit && Array.isArray(report)) return judgeCases(report, check.junit.tests);
  if (typeof report === "string") return { outcome: "ERROR", ending: report };
  const missing = run.outcome === "FAILED" && missingScript(root, check.command);
  return missing
    ? { outcome: "ERROR", ending: `could not find ${missing}` }
    : { outcome: run.outcome, ending: run.ending };
}

async function runSharedCommand(
  workspace: Workspace,
  sharers: BindingOf<"check">[],
  buildOutput: ReadonlySet<string>,
): Promise<CheckResult[]> {
  const [first] = sharers;
  if (!first) return [];
  const reports = new Set(sharers.flatMap(({ entry }) => entry.junit?.report ?? []));
  // Whatever lies there afterwards, this run wrote.
  for (const report of reports) {
    const path = await reportPath(workspace.root, report);
    if (path) await rm(path, { force: true }).catch(() => undefined);
  }
  const run = await workspace.run(first.entry.command, first.entry.timeout_s ?? DEFAULT_CHECK_SECONDS);
  const cases = new Map<string | undefined, TestCase[] | string>();
  for (const report of reports) cases.set(report, await readReport(workspace.root, report));
  const outcomes = sharers.map(({ entry }) => outcomeOf(entry, run, workspace.root, cases.get(entry.junit?.report)));

  const drift = await workspace.drift();
  const added = drift.added.filter((path) => !buildOutput.has(path));
  const altered = [...drift.modified, ...added].filter((path) => !reports.has(path));
  await workspace.undo({ modified: drift.modified, added });

  return sharers.map((binding, index) => {
    const { outcome, ending } = outcomes[index] ?? run;
    // The output is kept once, however many bindings share the command.
    const shown = index === 0 || outcome === "FAILED" ? run : { ...run, output: "" };
    if (altered.length === 0) return resultFor(binding, { outcome, ending, disqualified: null, run: shown });
    const spoiled = `${ending}, but altered the source (${listSome(altered)})`;
    return resultFor(binding, { outcome, ending: spoiled, disqualified: "ALTERED_SOURCE", run: shown });
  });
}

/** Yields results as they come. A command that several bindings share runs once. */
export async function* runChecks(
  workspace: Workspace,
  planned: readonly PlannedCheck[],
): AsyncGenerator<CheckResult[]> {
  // A tainted check is the change's own code. It is not run, so it cannot leave anything for the others to find.
  yield planned.flatMap(({ binding, taint }) =>
    taint
      ? [
          resultFor(binding, {
            outcome: "NOT_RUN",
            ending: `was not run: ${taint.reason}`,
            awaitsReview: taint.files,
            disqualified: "INPUTS_CHANGED",
            run: null,
          }),
        ]
      : [],
  );
  const sound = planned.filter(({ taint }) => !taint).map(({ binding }) => binding);
  if (sound.length === 0) return;
  const buildOutput = new Set((await workspace.drift()).added);
  for (const sharers of groupBy(sound, ({ entry }) => `${entry.timeout_s} ${entry.command}`).values()) {
    yield await runSharedCommand(workspace, sharers, buildOutput);
  }
}
