import { groupBy } from "@/server/platform/collections";
import { doubtFailures, doubtPasses, DOUBTS, mayBeRetried, type Runner } from "../runner";

/** `3/8 Test #3: reads ......***Timeout   0.20 sec` */
const ATTEMPT = /Test +#\d+: (.+?) \.+[ *]*(\w+)/g;
/** `3 - reads (Timeout)`, in the summary. */
const SUMMARY = /^\s*\d+ - (.+?) \((\w+)/gm;
const UNEXPLAINED = { result: "errored", doubt: "failed or timed out, and CTest's output does not say which" } as const;

/** GoogleTest exits with 0 when it has skipped or only listed its tests, or none matched its filter. */
function ranNoGoogleTest(output: string): boolean {
  if (/^\[ {7}OK \]/m.test(output) || output.includes("test output was removed")) return false;
  return (
    /^\[(={10}\] Running| {2}SKIPPED )/m.test(output) && !/^\[ {2}PASSED {2}\] [1-9].*\n\[ {2}SKIPPED/m.test(output)
  );
}

/** Its report has only a test's last attempt, and older versions give no cause of a failure. Its output has both. */
export const ctest: Runner = {
  wrote: ({ cases }) =>
    cases.length > 0 && cases.every(({ name, classname, attributes }) => name === classname && attributes.status),
  correct({ cases }, run) {
    const printed = groupBy([...run.output.matchAll(ATTEMPT), ...run.output.matchAll(SUMMARY)], ([, name]) => name);
    const retries = /until-pass|after-timeout/.test(run.script + run.textsOf(/CMake(User)?Presets\.json$/).join());
    doubtFailures(cases, /^Timeout$/, DOUBTS.timedOut);
    for (const each of cases) {
      const endings = printed.get(each.name)?.map(([, , ending]) => ending) ?? [];
      each.message ||= each.output;
      if (endings.at(-1) === "Timeout") doubtFailures([each], /^$/, DOUBTS.timedOut);
      if (endings.length === 0 && !each.failures[0]?.message && /\bctest\b/.test(run.script))
        doubtFailures([each], /^$/, UNEXPLAINED);
      if (endings.some((ending) => ending !== "Passed")) doubtPasses([each], DOUBTS.retried);
      if (retries && (endings.length === 0 || !run.isOutputWhole))
        doubtPasses([each], mayBeRetried("leave out --repeat"));
      if (ranNoGoogleTest(each.output)) doubtPasses([each], DOUBTS.notRun);
    }
  },
};
