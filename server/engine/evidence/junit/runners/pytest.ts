import { attemptsIn } from "../attempts";
import {
  doubtFailures,
  doubtPasses,
  DOUBTS,
  groupParameterSets,
  markCrashes,
  mayBeRetried,
  type Runner,
} from "../runner";
import type { SuiteRun } from "../suite-run";
import type { Report, ReportedCase } from "../xml";

/** As pytest-rerunfailures prints a retry with `-rR` and with `-v`, and as pytest-retry does. */
const RETRY =
  /^(?:\[gw\d+\] \[[ \d]+%\] )?RERUN \S+?::(?:\w+::)*(\w+)|^\S+?::(?:\w+::)*(\w+).* RERUN\b|^\t(\w+).* failed on attempt \d/gm;
const SUMMARY = /^=* ?(\d+ \w+(?: \w+)?, )*\d+ \w+(?: \w+)? in \d[\d.]*s\b.*$/gm;

/** Most plugins list each attempt, and leave out the failure of all but the last. The others leave no trace in the report. */
function doubtRetries(report: Report, { output, script }: SuiteRun): void {
  const repeated = attemptsIn(report);
  doubtPasses(repeated.flat(), DOUBTS.retried);
  const nameOf = ({ name, parents }: ReportedCase): string => parents[0] ?? name;
  const listed = repeated.flatMap((attempts) => attempts.slice(1).map(nameOf));
  const printed = [...output.matchAll(RETRY)]
    .map((match) => match.slice(1).join(""))
    .filter((name) => !listed.includes(name));
  const names = new Set(printed);
  doubtPasses(
    report.cases.filter((each) => names.has(nameOf(each))),
    DOUBTS.retried,
  );
  const [summary, named] = [output.match(SUMMARY)?.at(-1), listed.length + printed.length];
  const unnamed = summary
    ? Number(/(\d+) (rerun|retried)/.exec(summary)?.[1] ?? 0) > named
    : named === 0 && /--(reruns|retries)[= ][1-9]/.test(script);
  if (unnamed) doubtPasses(report.cases, mayBeRetried("run pytest with -rR, and let it print its summary"));
}

export const pytest: Runner = {
  // `junit_suite_name` renames the suite.
  wrote: ({ title, suites, xml }) =>
    title === "pytest tests" ||
    suites.some(({ path }) => path[0] === "pytest") ||
    /^<\?xml version="1.0" encoding="utf-8"\?><testsuites><testsuite name="[^"]*" errors="\d+" failures="\d+" skipped=/.test(
      xml,
    ),
  correct(report, run) {
    const { cases } = report;
    groupParameterSets(cases);
    markCrashes(cases.filter(({ classname }) => classname === ""));
    doubtFailures(cases, /^Failed: Timeout \(?>[\d.]+s/, DOUBTS.timedOut);
    doubtFailures(cases, /^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/, DOUBTS.unexpectedPass);
    for (const each of cases)
      if (each.result === "skipped" && each.skip?.type === "pytest.xfail") Object.assign(each, DOUBTS.expectedFailure);
    doubtRetries(report, run);
    if (/--setup-(only|plan)\b/.test(run.script)) doubtPasses(cases, DOUBTS.notRun);
  },
};
