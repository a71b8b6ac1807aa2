import { doubtFailures, doubtPasses, DOUBTS, type Runner } from "../runner";

export const nextest: Runner = {
  wrote: ({ title, suites }) => title === "nextest-run" || suites[0]?.attributes.uuid !== undefined,
  correct({ cases }, { output }) {
    doubtFailures(cases, /^(test|benchmark) timeout$/, DOUBTS.timedOut);
    // With `on-timeout = "pass"`, only the output tells.
    const stopped = new Set([...output.matchAll(/^ *TIMEOUT-PASS .* (\S+ \S+)$/gm)].map(([, test]) => test));
    doubtPasses(
      cases.filter(({ classname, name }) => stopped.has(`${classname} ${name}`)),
      DOUBTS.timedOut,
    );
  },
};
