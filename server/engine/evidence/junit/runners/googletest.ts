import { doubtPasses, DOUBTS, mayBeRetried, slashParents, type Runner } from "../runner";
import type { ReportedCase } from "../xml";

/** When a global environment skips, each test is "completed" at the start of the epoch, in local time. */
function neverStarted({ classname, attributes: { status, timestamp = "" } }: ReportedCase): boolean {
  const onlyListed = status === undefined && classname === "";
  return onlyListed || /^(1970-01-01|1969-12-31)/.test(timestamp);
}

export const googletest: Runner = {
  wrote: ({ title, cases }) =>
    title === "AllTests" || cases.some(({ attributes }) => attributes.result === "completed"),
  correct({ cases, suites }, run) {
    for (const each of cases) each.parents = slashParents(each.name);
    doubtPasses(cases.filter(neverStarted), DOUBTS.notRun);
    // A nameless case holds what failed in the set-up or tear-down of a suite, or of the whole program.
    for (const suite of suites) {
      const hook = suite.cases.find(({ crash }) => crash);
      if (hook)
        doubtPasses(suite.path[0] === "NonTestSuiteFailure" ? cases : suite.cases, DOUBTS.hookFailed, hook.message);
    }

    // With `--gtest_repeat`, the report has only the last round.
    const failed = new Set([...run.output.matchAll(/^\[ {2}FAILED {2}\] ([^\s,]+)/gm)].map(([, name]) => name));
    doubtPasses(
      cases.filter(({ classname, name }) => failed.has(`${classname}.${name}`)),
      DOUBTS.retried,
    );
    const sawEveryRound = run.output.includes("[==========]") && run.isOutputWhole;
    if (/gtest_repeat/i.test(run.script + run.output) || run.output.includes("Repeating all tests"))
      if (run.mayHaveFailed && !sawEveryRound) doubtPasses(cases, mayBeRetried("leave out --gtest_repeat"));
  },
};
