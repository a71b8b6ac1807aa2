import { finishAll } from "@/server/platform/finish-all";
import type { CommandResult } from "@/server/platform/processes/command-result";
import type { Check } from "@/server/projects/config/config";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { CheckResult, Evidence } from "../evidence";
import { definitionOf, failuresOnSource } from "./circumstances";
import type { KnownFailures } from "./known-failures";
import { NormalRuns } from "./normal-runs";
import type { TrialPlan } from "./plan";
import type { ControlResult, CounterexampleResult, TrialCounts } from "./results";
import type { Setting } from "./setting";
import { filesOf } from "./tree-files";
import { TrialCopies } from "./trial-copies";

export interface TrialListener {
  trialsPlanned(counts: TrialCounts): Promise<void>;
  controls(results: ControlResult[]): Promise<void>;
  counterexample(result: CounterexampleResult): Promise<void>;
}

interface TrialOrder {
  plan: TrialPlan;
  snapshot: SourceSnapshot;
  tree: string;
  /** Those that passed on `tree`. */
  builds: readonly CommandResult[];
  /** Runs the checks on the source as it is, and hands over their results as they come. */
  runNormally(take: (results: readonly CheckResult[]) => void): Promise<void>;
  listener: TrialListener;
  signal: AbortSignal;
}

/** Reports the control of each check that passes: off, known already, or run now. */
async function findControls(
  checks: readonly Check[],
  setting: Setting,
  known: KnownFailures,
  report: (results: ControlResult[]) => void,
): Promise<void> {
  const settled = (check: Check): ControlResult | undefined => {
    const checkId = check.id;
    if (check.control === false)
      return { checkId, outcome: "OFF", ending: "has its control turned off", reused: false };
    const failure = known.get(definitionOf(check));
    return failure && { checkId, outcome: "FAILED", ending: failure.ending, reused: true };
  };
  const open = new Map(checks.filter((check) => !settled(check)).map((check) => [check.id, check]));
  const learn = (results: ControlResult[]): void => {
    for (const { checkId, outcome, ending } of results) {
      const check = open.get(checkId);
      if (check && outcome === "FAILED") known.learn(definitionOf(check), { ending, caughtBy: [] });
    }
    report(results);
  };
  await finishAll([
    setting.normal.passing(checks).then((passed) => report(passed.flatMap((check) => settled(check) ?? []))),
    open.size > 0 && (await import("./control")).runControls([...open.values()], setting, learn),
  ]);
}

/** Runs the checks, with their controls beside them where there is room, and then the counterexamples. */
export async function runWithTrials(order: TrialOrder): Promise<Pick<Evidence, "controls" | "counterexamples">> {
  const { plan, snapshot, tree, listener } = order;
  const stopping = new AbortController();
  const signal = AbortSignal.any([order.signal, stopping.signal]);
  const stop = (error: unknown): never => {
    stopping.abort(error);
    throw error;
  };
  const [normal, copies] = [new NormalRuns(), new TrialCopies({ ...order, signal })];
  const normalRun = order
    .runNormally((results) => normal.take(results))
    .catch(stop)
    .finally(() => {
      normal.end();
      copies.openLane();
    });
  if (plan.checks.length + plan.challenges.length === 0)
    return normalRun.then(() => ({ controls: [], counterexamples: [] }));

  // A control follows its check in the trail, though it may have ended first.
  const controls: ControlResult[] = [];
  let told = normalRun.then(async () => {
    const counts = { controls: (await normal.passing(plan.checks)).length, counterexamples: plan.challenges.length };
    if (counts.controls + counts.counterexamples > 0) await listener.trialsPlanned(counts);
  });
  const report = (results: ControlResult[]): void => {
    controls.push(...results);
    told = told.then(() => listener.controls(results));
    told.catch((error: unknown) => stopping.abort(error));
  };
  const control = async (): Promise<[Setting, KnownFailures]> => {
    const setting = { ...plan, snapshot, tree, files: await filesOf(snapshot, tree), copies, normal, signal };
    const known = await failuresOnSource(setting);
    await findControls(plan.checks, setting, known, report).finally(() => known.save());
    return [setting, known];
  };
  const [, [setting, known]] = await finishAll([told, control()]).finally(() => told);

  if (plan.challenges.length === 0) return { controls, counterexamples: [] };
  const { runChallenges } = await import("./challenges");
  const counterexamples = await runChallenges(plan, setting, { known, controls }, (each) =>
    listener.counterexample(each),
  );
  return { controls, counterexamples };
}
