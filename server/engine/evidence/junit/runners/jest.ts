import { groupBy } from "@/server/platform/collections";
import { isTestFile } from "../../test-files";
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
import { applyDetails } from "../scripts/details";
import { reportedOf, TestSources, type ScriptCase } from "../scripts/sources";
import { fits, hasText, plain } from "../scripts/title";
import type { SuiteRun } from "../suite-run";
import type { ReportedSuite } from "../xml";

const RETRY = mayBeRetried("have Jest write its JSON report too, as the command that Onus offers does");
const MAY_BE_TODO: Doubt = {
  result: "skipped",
  doubt: "took no time, in a file with a todo that the report does not name",
};
const FAILED_HOOK = "Test execution failure: could be caused by test hooks";

/** A todo is listed as a pass that took no time, and is left out of its suite's count. */
function doubtUnnamedTodos({ cases, attributes }: ReportedSuite): void {
  const counted = cases.filter(
    ({ name, crash, doubt }) => !crash && !name.startsWith(FAILED_HOOK) && doubt !== DOUBTS.todo.doubt,
  );
  if (counted.length > Number(attributes.tests))
    doubtPasses(
      cases.filter((each) => each.attributes.time === "0"),
      MAY_BE_TODO,
    );
}

/** A file that does not load is left out of the report, where a namesake in another file would stand in for its test. */
function doubtNamesakes(cases: readonly ScriptCase[], sources: TestSources, run: SuiteRun): void {
  const printed = [...run.output.matchAll(/^ ?FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)\b.*\s+● Test suite failed to run/gm)];
  const ran = new Set(cases.map(({ fullTitle }) => plain(fullTitle)));
  const tests = groupBy(
    sources.declarations.filter(({ isSuite }) => !isSuite),
    ({ file }) => file,
  );
  // A file whose `afterAll` failed is printed in the same words, though its tests ran.
  const hookFailed = cases.some(({ fullTitle }) => fullTitle.startsWith(FAILED_HOOK));
  const lost = printed
    .map(([, path = ""]) => tests.get(run.pathOf(path)) ?? [])
    .filter((own) => !hookFailed || !own.some(({ fullTitle }) => ran.has(fullTitle)));
  for (const [name, namesakes] of groupBy(cases, ({ fullTitle }) => plain(fullTitle))) {
    const declared = sources
      .declarationsOf({ fullTitle: name })
      .filter(({ isSuite, fullTitle }) => !isSuite && hasText(fullTitle) && fits(fullTitle, name));
    const mayHold = lost.some((own) => own.length === 0 || own.some(({ fullTitle }) => fits(fullTitle, name)));
    if (mayHold || new Set(declared.map(({ file }) => file)).size > namesakes.length)
      doubtPasses(reportedOf(namesakes), {
        result: "errored",
        doubt: "may have a namesake in a file that did not run",
      });
  }
}

/** Jest, with jest-junit. */
export const jest: Runner = {
  wrote: ({ title, xml }) =>
    title === "jest tests" ||
    /<testsuite name="[^"]*" errors="\d+" failures="\d+" skipped="\d+" timestamp="[^"]*" time="[^"]*" tests=/.test(xml),
  async correct(report, run) {
    markCrashes(report.cases.filter(({ classname }) => classname === "Test suite failed to run"));
    doubtFailures(
      report.cases,
      /^(Error: )?(thrown: "Exceeded timeout of|Timeout - Async callback was not invoked)/,
      DOUBTS.timedOut,
    );
    doubtFailures(report.cases, /^Error: Failing test passed even though/, DOUBTS.unexpectedPass);
    for (const { cases } of report.suites) {
      const hook = cases.find(({ name }) => name.startsWith(FAILED_HOOK));
      if (hook) doubtPasses(cases, DOUBTS.hookFailed, hook.message);
    }

    const cases = report.cases
      .filter(({ crash }) => !crash)
      .map((reported) => {
        const { name, classname, attributes, suites } = reported;
        const file =
          attributes.file ??
          [classname, ...suites].find(
            (each) =>
              each !== name &&
              /^\S+$/.test(each) &&
              SCRIPT_FILE.test(each) &&
              (isTestFile(each) || run.read(each) !== null),
          );
        // A common template puts the suites' titles in the class, and the test's alone in the name.
        return {
          reported,
          file,
          fullTitle: classname === file || name.startsWith(classname) ? name : `${classname} ${name}`,
        };
      });
    const known = applyDetails(report, cases);
    const placeless = run.mayHaveFailed ? cases.filter(({ reported, file }) => reported.classname !== file) : [];
    const sources = await TestSources.read(cases, run, { always: placeless.length > 0 });
    sources.doubtMarked((test) => (known.has(test) ? null : RETRY));
    if (known.size < cases.length) report.suites.forEach(doubtUnnamedTodos);
    doubtNamesakes(placeless, sources, run);
  },
};
