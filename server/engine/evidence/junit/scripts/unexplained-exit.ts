import { doubtPasses, type Doubt } from "../runner";
import type { SuiteRun } from "../suite-run";
import type { Report } from "../xml";

const UNEXPLAINED: Doubt = {
  result: "errored",
  doubt: "is part of a run that failed outside its tests, as a hook or an uncaught error does",
};

/** Node leaves a suite's failed hook out of its report, and vitest an error that no test caught. Only the exit code shows them. */
export function doubtUnexplainedExit({ cases }: Report, run: SuiteRun): void {
  if (run.exitCode === 0 || cases.some(({ failures }) => failures.length > 0)) return;
  const steps = run.script
    .split("\n")
    .slice(0, -1)
    .filter((step) => !/^(npm|yarn|pnpm) /.test(step));
  // A coverage threshold, or another step, would be a cause that says nothing against the tests.
  const isAlone = steps.length === 1 && /\bvitest\b|\s--test\b/.test(steps.join());
  if (isAlone && !/coverage/i.test(run.script + run.output)) doubtPasses(cases, UNEXPLAINED);
}
