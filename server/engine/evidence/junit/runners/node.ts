import {
  doubtFailures,
  doubtPasses,
  DOUBTS,
  markCrashes,
  mayBeRetried,
  SCRIPT_FILE,
  type Doubt,
  type Runner,
} from "../runner";
import { RUNNER_WORD, type Declaration } from "../scripts/declarations";
import { TestSources, type ScriptCase } from "../scripts/sources";
import { fits, plain } from "../scripts/title";
import { doubtUnexplainedExit } from "../scripts/unexplained-exit";
import type { Report, ReportedCase } from "../xml";

const MAY_BE_EMPTY: Doubt = {
  result: "skipped",
  doubt: "may be one of the suites without tests that the report counts",
};

const SUITE_ATTRIBUTES = "name,time,disabled,errors,tests,failures,skipped";

/** Node 20 names a file by its absolute path, and later versions by a relative one. */
function standsForFile({ name, suites, failures, result }: ReportedCase, files: ReadonlySet<string>): boolean {
  if (suites.length > 0 || !SCRIPT_FILE.test(name)) return false;
  const exited = failures.some(({ type, message }) => message === "test failed" || type !== "testCodeFailure");
  return /^(\/|\w:\\)/.test(name) || exited || (result === "passed" && files.has(name));
}

/** A suite without tests is listed as a test that passed. The closing comments count it as a suite. */
function doubtEmptySuites(report: Report, cases: readonly ScriptCase[], sources: TestSources, counted: number): void {
  const declared = (titles: string[], file?: string): Declaration[] =>
    sources
      .declarationsOf({ fullTitle: titles.join(" "), file })
      .filter(({ title }) => fits(title, plain(titles.at(-1) ?? "")));
  const mayBeSuite = (found: Declaration[]): boolean =>
    found.length === 0 || found.some(({ isSuite, uses }) => isSuite || !RUNNER_WORD.test(uses.join(".")));
  // A test with subtests is a `<testsuite>` too. Where that is in doubt, one more suite is taken to be empty.
  const filled = report.suites.slice(1).filter(({ path }) => declared(path).every(({ isSuite }) => isSuite)).length;
  if (counted <= filled) return;
  const found = cases.map(({ reported, file }) => ({
    reported,
    calls: declared([...reported.suites, reported.name], file),
  }));
  const empty = found.filter(({ calls }) => calls.length > 0 && calls.every(({ isSuite }) => isSuite));
  for (const { reported } of empty) doubtPasses([reported], DOUBTS.noTest);
  if (counted <= filled + empty.length) return;
  for (const { reported, calls } of found) if (mayBeSuite(calls)) doubtPasses([reported], MAY_BE_EMPTY);
}

/** `node --test` */
export const node: Runner = {
  // A tool that merges reports drops their comments. From Node 26, only a test outside any suite has the class "test".
  wrote: ({ cases, suites, xml }) =>
    /<!-- duration_ms /.test(xml.slice(-1000)) ||
    cases.some(({ classname }) => classname === "test") ||
    suites.some(({ attributes }) => Object.keys(attributes).join().startsWith(SUITE_ATTRIBUTES)),
  async correct(report, run) {
    // Until Node 26 it escapes a quotation mark twice.
    const unescaped = (title: string): string => title.replaceAll("&quot;", '"');
    for (const suite of report.suites) suite.path = suite.path.map(unescaped);
    for (const each of report.cases) {
      Object.assign(each, { name: unescaped(each.name), suites: each.suites.map(unescaped), place: null });
      if (each.skip?.type === "todo") Object.assign(each, DOUBTS.todo);
      // What follows the error is its properties, which say the same again.
      each.message &&= /\bcause: (.*?)(?:\n\s+at |$)/s.exec(each.message)?.[1] ?? each.message;
    }
    const files = new Set(run.files);
    markCrashes(report.cases.filter((each) => standsForFile(each, files)));
    doubtFailures(report.cases, /^testTimeoutFailure$/, DOUBTS.timedOut);
    doubtFailures(report.cases, /^hookFailed$/, DOUBTS.hookFailed);
    doubtFailures(report.cases, /^expectedFailure$/, DOUBTS.unexpectedPass);
    doubtFailures(report.cases, /^(cancelledByParent|testAborted|parentAlreadyFinished)$/, {
      result: "errored",
      unfinished: true,
    });

    const cases = report.cases.map((reported) => ({
      reported,
      fullTitle: [...reported.suites, reported.name].join(" "),
      file: reported.attributes.file,
    }));
    const suites = Number(/<!-- suites (\d+) -->/.exec(report.xml.slice(-100_000))?.[1] ?? 0);
    const sources = await TestSources.read(cases, run, { always: suites > 0 });
    sources.doubtMarked(() => null);
    doubtEmptySuites(report, cases, sources, suites);
    doubtUnexplainedExit(report, run);
    // It then lists the passes of an earlier run as its own.
    if (run.script.includes("--test-rerun-failures"))
      doubtPasses(report.cases, mayBeRetried("leave out --test-rerun-failures"));
  },
};
