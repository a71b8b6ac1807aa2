import type { Advice } from "@/server/coding/passes/advice";
import type { Turn } from "@/server/coding/turn";
import type { ImplementationStatus } from "@/server/engine/evidence/evidence";
import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Constraint, Coverage, PrePass, RequestClass } from "@/server/engine/packet/packet";
import { passOrFail } from "@/server/engine/pass-or-fail";
import type { Finding, Regression, Strength, Verdict } from "@/server/engine/verdict/judgement";
import { groupBy } from "@/server/platform/collections";
import type { ModelIdentity, Pass, Usage } from "@/server/platform/model/records";
import { refKey } from "@/server/standards/provision-ref";
import type { RunState } from "./outcome";
import type { RunDetail } from "./read-runs";

interface ConstraintResult extends Constraint, Partial<Pick<Finding, "status" | "candidate" | "grounds" | "nextStep">> {
  strength: Strength | null;
  counterexamples: CounterexampleResult[];
}

/** What `onus run --json` prints. Scripts rely on these names. */
export interface RunResult {
  runId: string;
  state: RunState;
  class: RequestClass | null;
  verdict: Verdict | null;
  implementation: ImplementationStatus | null;
  setId: string | null;
  repaired: boolean;
  answer: string | null;
  report: string;
  coverage: Coverage | null;
  sets: { retrieved: string[]; coverage: string[]; active: string[] };
  constraints: ConstraintResult[];
  regressions: Regression[];
  warnings: string[];
  changedFiles: string[];
  fingerprint: string | null;
  applied: boolean;
  /** `cited` is what the model cited, in an answer that was not withheld. */
  prePass: (Pick<PrePass, "method" | "outcome"> & { cited: string[] }) | null;
  turns: (Pick<Turn, "ending" | "trouble"> & { pass: Pass })[];
  /** The post-check's. It decides nothing. */
  advice: Advice[];
  model: ModelIdentity | null;
  usage: (Usage & { pass: Pass })[];
}

export function resultOf({ id, state, verdict, appliedAt, record }: RunDetail): RunResult {
  const final = record.epochs.at(-1);
  const findings = new Map(final?.findings.map((finding) => [finding.constraintId, finding]));
  const inOrder = final?.counterexamples.toSorted((a, b) => a.index - b.index) ?? [];
  const tried = groupBy(inOrder, ({ provision }) => refKey(provision));
  const constraints = (record.set?.constraints ?? []).map((constraint) => {
    const { status, strength = null, candidate, grounds, nextStep } = findings.get(constraint.id) ?? {};
    const counterexamples = tried.get(refKey(constraint)) ?? [];
    return { ...constraint, status, strength, candidate, grounds, nextStep, counterexamples };
  });
  const { prePass, modelAnswer } = record;
  const covered = record.set ? record.decisions : record.citations;
  return {
    runId: id,
    state,
    class: record.classification?.class ?? null,
    verdict,
    implementation: final?.implementation?.status ?? null,
    setId: record.set?.setId ?? null,
    repaired: record.repair !== null,
    answer: record.report?.answer ?? null,
    report: record.report?.report ?? record.closing?.error ?? `The run is ${state.toLowerCase()}.`,
    coverage: record.set?.coverage ?? null,
    sets: {
      retrieved: record.prePass?.retrieved.map(({ label }) => label) ?? [],
      coverage: covered.map(({ provision }) => provision.label),
      active: constraints.map(({ label }) => label),
    },
    constraints,
    regressions: final?.regressions ?? [],
    warnings: record.report?.notes ?? [],
    changedFiles: final?.changes.map(({ path }) => path) ?? [],
    fingerprint: final?.fingerprint ?? null,
    applied: appliedAt !== null,
    prePass: prePass && {
      method: prePass.method,
      outcome: prePass.outcome,
      cited: modelAnswer?.outcome === "ANSWERED" ? modelAnswer.citations.map(({ provision }) => provision.label) : [],
    },
    turns: record.turns.map(({ pass, turn: { ending, trouble } }) => ({ pass, ending, trouble })),
    advice: record.postCheck?.advice ?? [],
    model: record.model?.model ?? null,
    usage: record.usage.map(({ pass, usage }) => ({ pass, ...usage })),
  };
}

const EXIT_CODES = { PASSED: 0, FAILED: 1, UNDECIDED: 3 } as const;

export function exitCodeOf(result: RunResult): 0 | 1 | 3 {
  const { state, verdict, regressions, implementation, turns, prePass, answer } = result;
  if (state !== "FINISHED") return 3;
  const decided = passOrFail(verdict, regressions.length);
  if (verdict !== null || decided === "FAILED") return EXIT_CODES[decided];
  // No compliance was asked for, so it is enough that the request was carried out.
  const unanswered = Boolean(turns.at(-1)?.trouble) || (prePass?.method === "MODEL" && answer === null);
  return implementation === "UNVERIFIED" || unanswered ? 3 : 0;
}
