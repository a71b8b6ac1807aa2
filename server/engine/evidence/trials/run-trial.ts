import type { CommandResult } from "@/server/platform/processes/command-result";
import { listSome } from "@/server/platform/words";
import type { Check } from "@/server/projects/config/config";
import { whatFailureSays } from "../failure-message";
import { CaseIndex, messageOf } from "../junit/names";
import { runWithReports } from "../junit/reports";
import { DOUBTS } from "../junit/runner";
import type { TestCase } from "../test-case";
import { buildErrorsIn } from "./hollow/build-failure";
import { selectTests } from "./select-tests";
import type { BuiltCopy } from "./trial-copies";

/** What a shell script exits with once the function that it calls is gone. */
const NOT_FOUND = 127;

/** What a check did on altered source. `tests` are named as its binding names them. */
export type Reaction =
  | { kind: "PASSED" }
  | { kind: "FAILED"; tests: string[]; message?: string; timedOut: boolean }
  /** `ending` completes "the check …". */
  | { kind: "NO_RESULT"; tests: string[]; ending: string; message?: string };

export interface TrialRun {
  reactionOf: (check: Check) => Reaction;
  /** The lines which show that the source did not build or load. */
  buildErrors: string[];
  /** How tests came to have no result: a file or package of them did not start, or one may have ended the whole run. */
  loss: "UNSTARTED" | "CUT_SHORT" | "NO_REPORT";
  /** The command was narrowed to the checks' tests. */
  selected: boolean;
}

export interface TrialOptions {
  select: boolean;
  unread?: boolean;
  /** The time limit, which a trial beside the normal run learns only when that ends. */
  seconds: number | Promise<number>;
}

function isFault({ result, passedItself }: TestCase): boolean {
  return (result === "failed" || result === "errored") && !passedItself;
}

/** One report of a trial. */
class TrialReport {
  private readonly index: CaseIndex;
  private readonly faults: TestCase[];

  constructor(
    cases: readonly TestCase[],
    private readonly altered: readonly string[],
  ) {
    this.index = new CaseIndex(cases);
    this.faults = cases.filter((each) => isFault(each) && !each.crash);
  }

  reactionOf(tests: readonly string[], fullNames: boolean): Reaction {
    const casesOf = (test: string): TestCase[] => this.index.casesOf(test, fullNames);
    const own = new Set(tests.flatMap(casesOf));
    // A crash or a hang leaves every test that had begun unfinished, whichever of them caused it.
    const isAlone = this.faults.every((each) => own.has(each));
    const isOwnFault = (each: TestCase): boolean =>
      isFault(each) && (isAlone || !each.unfinished) && buildErrorsIn(each.message ?? "", this.altered).length === 0;
    const faults = [...own].filter(isOwnFault);
    if (faults.length > 0) {
      const failed = tests.filter((test) => casesOf(test).some(isOwnFault));
      const timedOut = faults.every(({ doubt }) => doubt === DOUBTS.timedOut.doubt);
      return { kind: "FAILED", tests: failed, timedOut, ...messageOf(faults) };
    }
    const open = tests.filter((test) => this.index.judge([test], { fullNames }).outcome !== "PASSED");
    return open.length === 0
      ? { kind: "PASSED" }
      : { kind: "NO_RESULT", tests: open, ending: `gave no result of its own for ${listSome(open)}` };
  }
}

function without(ending: string, errors: readonly string[]): (check: Check) => Reaction {
  const said = errors.length > 0 && { message: whatFailureSays(errors.join("\n")) };
  return ({ junit }) => ({ kind: "NO_RESULT", tests: junit?.tests ?? [], ending, ...said });
}

function lossOf({ outcome, exitCode }: CommandResult, reports: readonly (TestCase[] | string)[]): TrialRun["loss"] {
  const cases = reports.flatMap((found) => (typeof found === "string" ? [] : found));
  if (cases.some(({ crash }) => crash)) return "UNSTARTED";
  // A shell adds 128 to the number of a signal.
  return cases.length > 0 || outcome === "ERROR" || (exitCode ?? 129) > 128 ? "CUT_SHORT" : "NO_REPORT";
}

/** Runs the command that `checks` share. */
export async function runTrial(
  built: BuiltCopy,
  checks: readonly [Check, ...Check[]],
  options: TrialOptions,
): Promise<TrialRun> {
  const [{ copy, failedBuild, buildOutput }, [{ command, timeout_s }], { seconds }] = [built, checks, options];
  const altered = [...built.alterations.keys()];
  if (failedBuild) {
    const buildErrors = buildErrorsIn(failedBuild.output, altered);
    const shown = buildErrors.length > 0 ? buildErrors : [failedBuild.output.trim()];
    const reactionOf = without(`was not run, since \`${failedBuild.command}\` ${failedBuild.ending}`, shown);
    return { reactionOf, buildErrors, loss: "NO_REPORT", selected: false };
  }

  const tests = checks.flatMap(({ junit }) => junit?.tests ?? []);
  const wish = {
    command,
    tests,
    unread: options.unread,
    files: new Set((await copy.files()).files),
    ...(typeof seconds === "number" && { seconds }),
  };
  const narrowed = options.select && checks.every(({ junit }) => junit) ? selectTests(wish, copy.root) : null;
  const { run, cases } = await runWithReports(copy, {
    command: narrowed ?? command,
    timeout_s,
    shortenTo: Promise.resolve(seconds),
    reports: checks.flatMap(({ junit }) => junit?.report ?? []),
    tests,
    buildOutput,
  });
  const buildErrors = buildErrorsIn(run.output, altered);
  const reports = new Map(
    [...cases].map(([path, found]) => [path, typeof found === "string" ? found : new TrialReport(found, altered)]),
  );
  const unbuilt = without("could not build or load the source", buildErrors);

  const reactionOf = (check: Check): Reaction => {
    if (!check.junit) {
      if (run.outcome === "PASSED") return { kind: "PASSED" };
      if (buildErrors.length > 0) return unbuilt(check);
      if (run.outcome === "ERROR" && run.exitCode !== NOT_FOUND) return without(run.ending, [])(check);
      const message = whatFailureSays(run.output);
      return { kind: "FAILED", tests: [], timedOut: false, ...(message && { message }) };
    }
    const report = run.outcome === "ERROR" ? run.ending : (reports.get(check.junit.report) ?? "");
    const reaction =
      typeof report === "string"
        ? without(report, [])(check)
        : report.reactionOf(check.junit.tests, check.suite !== undefined);
    return reaction.kind === "NO_RESULT" && buildErrors.length > 0 ? unbuilt(check) : reaction;
  };
  return { reactionOf, buildErrors, loss: lossOf(run, [...cases.values()]), selected: narrowed !== null };
}
