import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@/server/platform/collections";
import type { CommandResult } from "@/server/platform/processes/command-result";
import { listSome } from "@/server/platform/words";
import type { BindingOf } from "@/server/projects/config/bindings";
import { isDecisive, type Check } from "@/server/projects/config/config";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { CheckResult } from "./evidence";
import { excuseFailures } from "./excuse-failures";
import { CaseIndex } from "./junit/names";
import { runWithReports } from "./junit/reports";
import { scriptRunBy, simpleCommands } from "./shell-words";
import type { Taint } from "./taint";
import { selectTests } from "./trials/select-tests";

export interface PlannedCheck {
  binding: BindingOf<"check">;
  taint: Taint | null;
}

function resultFor(
  { entry, provisions }: BindingOf<"check">,
  rest: Pick<CheckResult, "outcome" | "ending" | "message" | "disqualified" | "awaitsReview" | "run">,
): CheckResult {
  return { checkId: entry.id, command: entry.command, provisions, decisive: isDecisive(entry), ...rest };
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
  report?: CaseIndex | string,
): Pick<CheckResult, "outcome" | "ending" | "message"> {
  if (run.outcome === "ERROR") return { outcome: "ERROR", ending: run.ending };
  if (check.junit && report instanceof CaseIndex)
    return report.judge(check.junit.tests, { fullNames: check.suite !== undefined });
  if (typeof report === "string") return { outcome: "ERROR", ending: report };
  const missing = run.outcome === "FAILED" && missingScript(root, check.command);
  return missing
    ? { outcome: "ERROR", ending: `could not find ${missing}` }
    : { outcome: run.outcome, ending: run.ending };
}

async function runSharedCommand(
  copy: PrivateCopy,
  sharers: BindingOf<"check">[],
  buildOutput: ReadonlySet<string>,
  command?: string,
): Promise<CheckResult[]> {
  const [first] = sharers;
  if (!first) return [];
  const { run, cases, altered } = await runWithReports(copy, {
    ...first.entry,
    ...(command && { command }),
    reports: sharers.flatMap(({ entry }) => entry.junit?.report ?? []),
    tests: sharers.flatMap(({ entry }) => entry.junit?.tests ?? []),
    buildOutput,
  });
  const indexes = new Map<string | undefined, CaseIndex | string>(
    [...cases].map(([report, found]) => [report, typeof found === "string" ? found : new CaseIndex(found)]),
  );

  const outcomes = sharers.map((binding) => ({
    binding,
    ...outcomeOf(binding.entry, run, copy.root, indexes.get(binding.entry.junit?.report)),
  }));
  return (await excuseFailures(copy, run, outcomes)).map(({ binding, ...found }, index) => {
    // The output is kept once, however many bindings share the command.
    const shown = index === 0 ? run : { ...run, output: "" };
    if (altered.length === 0) return resultFor(binding, { ...found, disqualified: null, run: shown });
    const ending = `${found.ending}, but altered the source (${listSome(altered)})`;
    return resultFor(binding, { ...found, ending, disqualified: "ALTERED_SOURCE", run: shown });
  });
}

/** Runs only the bound tests. A test may need those that run before it, so a failure is tried again with them all. */
async function runSelection(
  copy: PrivateCopy,
  sharers: BindingOf<"check">[],
  buildOutput: ReadonlySet<string>,
): Promise<CheckResult[]> {
  const checks = sharers.map(({ entry }) => entry);
  const wish = { command: checks[0]?.command ?? "", tests: checks.flatMap(({ junit }) => junit?.tests ?? []) };
  const narrowed =
    checks.every(({ junit }) => junit) &&
    selectTests({ ...wish, files: new Set((await copy.files()).files) }, copy.root);
  const run = (command?: string): Promise<CheckResult[]> => runSharedCommand(copy, sharers, buildOutput, command);
  if (!narrowed) return run();
  const first = await run(narrowed);
  if (first.every(({ outcome }) => outcome === "PASSED")) return first;

  const whole = await run();
  const hasTurned = (index: number): boolean =>
    whole[index]?.outcome === "PASSED" && first[index]?.outcome !== "PASSED";
  if (!whole.some((_, index) => hasTurned(index))) return whole;
  // The second run must not serve as a retry.
  const again = await run(narrowed);
  return whole.map((result, index) =>
    hasTurned(index) && again[index]?.outcome === "PASSED"
      ? { ...result, outcome: "ERROR", ending: `is flaky: it ${first[index]?.ending}, and then passed` }
      : result,
  );
}

/** Checks with one key share one run. */
export function commandKeyOf({ timeout_s, command }: Check): string {
  return `${timeout_s} ${command}`;
}

/** Yields results as they come. A command that several bindings share runs once. */
export async function* runChecks(
  copy: PrivateCopy,
  planned: readonly PlannedCheck[],
  { select = false } = {},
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
  const buildOutput = new Set(await copy.added());
  for (const sharers of groupBy(sound, ({ entry }) => commandKeyOf(entry)).values()) {
    yield await (select ? runSelection : runSharedCommand)(copy, sharers, buildOutput);
  }
}
