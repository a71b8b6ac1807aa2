import type { Closing, Dispatch, Floor, Ruling } from "./authority";
import type { Fault } from "./fault";
import { PLANNING_STEPS, STEPS, type PlanningStep, type Step } from "./lanes";

/** What an agent reports of the issued step. `resume` lifts the stop that `failed` or `blocked` left. */
export const RESULTS = ["success", "failed", "blocked", "resume"] as const;
export type StepResult = (typeof RESULTS)[number];

export interface RunState {
  issuedStep: string | null;
  completedSteps: string[];
  blockedReason: string | null;
}

/** All that a decision may know. It holds no lanes, so the package can only come from the ruling (CT-7). */
export interface Situation {
  ruling: Ruling;
  run: RunState | null;
  /** For each planning step, the files that it has yet to produce. */
  missing: Record<PlanningStep, string[]>;
}

export type Decision =
  | { kind: "dispatch"; dispatch: Dispatch }
  | { kind: "step"; step: PlanningStep | "accept"; missing: string[] }
  | { kind: "finished" }
  | { kind: "floor"; floor: Floor; because: string; closing?: Closing }
  | { kind: "stopped"; because: string }
  | { kind: "fault"; fault: Fault };

export interface Advance {
  decision: Decision;
  /** The run to store. Null when it has not moved, as on a re-dispatch or a floor (CT-6). */
  moved: RunState | null;
}

const isPlanning = (step: string | null): step is PlanningStep => PLANNING_STEPS.some((each) => each === step);
const isOver = (run: RunState | null): boolean => run?.issuedStep === null && run.completedSteps.includes("accept");
const runAt = (step: Step): RunState => ({
  issuedStep: step,
  completedSteps: STEPS.slice(0, STEPS.indexOf(step)),
  blockedReason: null,
});

function currentStep(run: RunState | null): string {
  return run?.issuedStep ?? STEPS.find((step) => !run?.completedSteps.includes(step)) ?? "accept";
}

/** What is to be done now. This is the whole of a query, and an advance starts from it. */
export function decideQuery({ ruling, run, missing }: Situation): Decision {
  if (ruling.rule === "merged") return { kind: "finished" };
  if (run?.blockedReason) return { kind: "stopped", because: run.blockedReason };
  switch (ruling.kind) {
    case "dispatch":
      return { kind: "dispatch", dispatch: ruling.dispatch };
    case "blocked":
      return { kind: "floor", floor: ruling.floor, because: ruling.because, closing: ruling.closing };
    case "done":
      return { kind: "finished" };
    case "accept":
      return isOver(run) ? { kind: "finished" } : { kind: "step", step: "accept", missing: [] };
    case "no_board": {
      const step = currentStep(run);
      if (isPlanning(step)) return { kind: "step", step, missing: missing[step] };
      return { kind: "floor", floor: "no_actionable_wp", because: `The run is at ${step}. ${ruling.because}` };
    }
  }
}

const issue = (step: PlanningStep | "accept"): Advance => ({
  decision: { kind: "step", step, missing: [] },
  moved: runAt(step),
});

function afterSuccess({ ruling, run }: Situation, now: Decision): Advance {
  const stay = { decision: now, moved: null };
  const issued = run?.issuedStep ?? null;
  if (now.kind === "dispatch" && ruling.kind === "dispatch") {
    if (!run || ["review", "accept"].includes(currentStep(run))) return stay;
    const step = ruling.allHandedOver ? "review" : "implement";
    return step === issued ? stay : { decision: now, moved: runAt(step) };
  }
  if (now.kind === "step" && now.step !== "accept") {
    if (issued === null) return issue(now.step);
    const following = PLANNING_STEPS[PLANNING_STEPS.indexOf(now.step) + 1];
    return following && now.missing.length === 0 ? issue(following) : stay;
  }
  if (now.kind === "step" || (now.kind === "finished" && ruling.rule === "all_done" && run && !isOver(run))) {
    if (issued !== "accept") return issue("accept");
    return {
      decision: { kind: "finished" },
      moved: { issuedStep: null, completedSteps: [...STEPS], blockedReason: null },
    };
  }
  return stay;
}

export function decideAdvance(situation: Situation, result: StepResult): Advance {
  const { run } = situation;
  const now = decideQuery(situation);
  if (result === "success") return afterSuccess(situation, now);
  if (result === "resume") {
    if (!run?.blockedReason) return { decision: now, moved: null };
    const moved = { ...run, issuedStep: currentStep(run), blockedReason: null };
    return { decision: decideQuery({ ...situation, run: moved }), moved };
  }
  if (now.kind === "stopped" || now.kind === "finished") return { decision: now, moved: null };
  const step = now.kind === "dispatch" ? now.dispatch.action : now.kind === "step" ? now.step : "implement";
  const { completedSteps } = run ?? runAt(step);
  const because = `The ${run?.issuedStep ?? step} step was reported as ${result}.`;
  return {
    decision: { kind: "stopped", because },
    moved: { issuedStep: null, completedSteps, blockedReason: because },
  };
}
