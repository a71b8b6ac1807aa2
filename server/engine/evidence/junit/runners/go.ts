import { doubtMixedAttempts } from "../attempts";
import { doubtFailures, doubtPasses, DOUBTS, markCrashes, slashParents, type Runner } from "../runner";

const GO_TEST = /^(Test|Fuzz|Example|Benchmark)[\p{L}\p{N}_]*(\/|$)/u;

export const go: Runner = {
  wrote: ({ xml, cases }) => xml.includes('name="go.version"') || cases.every(({ name }) => GO_TEST.test(name)),
  correct(report) {
    for (const each of report.cases) {
      each.parents = slashParents(each.name);
      if (each.result === "failed" && !each.message?.includes(`--- FAIL: ${each.name} (`)) each.unfinished = true;
    }
    // A package's time-out fails every test that had started and not ended, whichever of them hung.
    for (const { cases } of report.suites) {
      if (!cases.some(({ message }) => /^panic: test timed out after /m.test(message ?? ""))) continue;
      const unfinished = cases.filter((each) => each.unfinished);
      doubtFailures(unfinished, /^/, DOUBTS.timedOut);
    }
    markCrashes(report.cases.filter(({ name, classname }) => classname === "" && name === "TestMain"));
    for (const { cases } of report.suites) {
      const failsAfterTests = cases.find(({ crash, message }) => crash && /^PASS$/m.test(message ?? ""));
      if (failsAfterTests) doubtPasses(cases, DOUBTS.hookFailed, failsAfterTests.message);
    }
    doubtMixedAttempts(report);
  },
};
