import { doubtMixedAttempts } from "../attempts";
import { doubtFailures, doubtPasses, DOUBTS, groupParameterSets, type Runner } from "../runner";

/** Gradle calls every exception a failure. */
const TIME_OUT =
  /^(java\.util\.concurrent\.TimeoutException|org\.junit\.[\w.]*TestTimedOutException|org\.testng\.[\w.]*ThreadTimeoutException)$|^(org\.opentest4j\.AssertionFailedError: )?execution (timed out after|exceeded timeout of) \d/;

/** Surefire and Gradle, which write a report for each class. */
export const jvm: Runner = {
  wrote: ({ suites, xml }) => suites.length === 1 && /surefire|<properties/.test(xml),
  correct(report) {
    groupParameterSets(report.cases);
    // Gradle lists each attempt. Under Surefire, a data provider's rows can share a name.
    if (!report.xml.includes("surefire")) doubtMixedAttempts(report);
    // A class's own hook is nameless under Surefire. Gradle makes a name up.
    for (const hook of report.cases.filter(
      ({ name, message }) => message && /^(executionError|classMethod)?$/.test(name),
    ))
      doubtPasses(
        report.cases.filter(({ classname }) => classname === hook.classname),
        DOUBTS.hookFailed,
        hook.message,
      );
    doubtFailures(report.cases, TIME_OUT, DOUBTS.timedOut);
  },
};
