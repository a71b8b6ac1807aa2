import type { CaseResult } from "../test-case";
import type { SuiteRun } from "./suite-run";
import type { Report, ReportedCase } from "./xml";

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

/** What is known of one test runner. */
export interface Runner {
  wrote(report: Report, run: SuiteRun): boolean;
  /** Makes the report's cases say what happened. */
  correct(report: Report, run: SuiteRun): Promise<void> | void;
}

/** Why a pass or a failure counts for nothing. */
export interface Doubt {
  result: Exclude<CaseResult, "passed" | "failed">;
  doubt?: string;
  unfinished?: boolean;
}

export const DOUBTS = {
  retried: { result: "flaky" },
  timedOut: { result: "errored", doubt: "timed out" },
  hookFailed: { result: "errored", doubt: "has a hook that failed" },
  unexpectedPass: { result: "errored", doubt: "was expected to fail, and did not" },
  expectedFailure: { result: "skipped", doubt: "is expected to fail" },
  todo: { result: "skipped", doubt: "is a todo" },
  notRun: { result: "skipped", doubt: "did not run" },
  noTest: { result: "skipped", doubt: "is a suite without tests" },
} as const satisfies Record<string, Doubt>;

/** `remedy` completes "… and the report would not show it: ". */
export function mayBeRetried(remedy: string): Doubt {
  return { result: "errored", doubt: `may have passed on a retry, and the report would not show it: ${remedy}` };
}

export function doubtPasses(cases: readonly ReportedCase[], doubt: Doubt, message?: string): void {
  for (const each of cases)
    if (each.result === "passed") Object.assign(each, doubt, { passedItself: true }, message && { message });
}

/** For cases that have no failure but those which `pattern` finds at the start of a type, a message or a text. */
export function doubtFailures(cases: readonly ReportedCase[], pattern: RegExp, doubt: Doubt): void {
  for (const each of cases) {
    const fits = each.failures.every(({ type, message, text }) =>
      [type, message, text].some((said) => pattern.test(said)),
    );
    if (each.result === "failed" && fits) Object.assign(each, doubt);
  }
}

/** For cases that are named after a file or a package. One that failed stands for tests that never ran. */
export function markCrashes(cases: readonly ReportedCase[]): void {
  for (const each of cases)
    if (each.result === "failed" || each.result === "errored") Object.assign(each, { crash: true, result: "errored" });
  doubtPasses(cases, DOUBTS.noTest);
}

/** `a/b/c` is a part of `a` and of `a/b`. */
export function slashParents(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** `test_size[1]`, `size(int)[1]` and `size()` are parameter sets of one test. */
export function groupParameterSets(cases: readonly ReportedCase[]): void {
  for (const each of cases)
    each.parents = /^([\p{L}\p{N}_$]+)(?:\[.*\]|\([^()]*\)(?:\[.*\])?)$/su.exec(each.name)?.slice(1) ?? [];
}
