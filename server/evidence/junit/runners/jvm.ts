import { doubtMixedAttempts } from "../attempts";
import { doubtFailures, DOUBTS, groupParameterSets, type Runner } from "../runner";

/** Gradle calls every exception a failure. */
const TIME_OUT =
  /^(java\.util\.concurrent\.TimeoutException|org\.junit\.[\w.]*TestTimedOutException|org\.testng\.[\w.]*ThreadTimeoutException)$|^(org\.opentest4j\.AssertionFailedError: )?execution (timed out after|exceeded timeout of) \d/;

/** Surefire and Gradle, which write a report for each class. */
export const jvm: Runner = {
  wrote: ({ suites, xml }) => suites.length === 1 && /surefire|<properties/.test(xml),
  correct(report) {
    groupParameterSets(report.cases);
    // Gradle lists each attempt. A name without brackets can be shared by a data provider's rows.
    doubtMixedAttempts({ ...report, cases: report.cases.filter(({ name }) => name.endsWith("()")) });
    doubtFailures(report.cases, TIME_OUT, DOUBTS.timedOut);
  },
};
