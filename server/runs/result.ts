import type { ImplementationStatus } from "@/server/evidence/evidence";
import type { Constraint, Coverage, RequestClass } from "@/server/packet/packet";
import type { Finding, Regression, Verdict } from "@/server/verdict/judgement";
import type { RunState } from "./outcome";
import type { RunDetail } from "./read-runs";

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
  constraints: (Constraint & Partial<Pick<Finding, "status" | "candidate" | "grounds" | "nextStep">>)[];
  regressions: Regression[];
  warnings: string[];
  changedFiles: string[];
  fingerprint: string | null;
  applied: boolean;
}

export function resultOf({ id, state, verdict, appliedAt, record }: RunDetail): RunResult {
  const final = record.epochs.at(-1);
  const findings = new Map(final?.findings.map((finding) => [finding.constraintId, finding]));
  const constraints = (record.set?.constraints ?? []).map((constraint) => {
    const { status, candidate, grounds, nextStep } = findings.get(constraint.id) ?? {};
    return { ...constraint, status, candidate, grounds, nextStep };
  });
  const covered = record.set ? record.decisions : record.citations;
  return {
    runId: id,
    state,
    class: record.classification?.class ?? null,
    verdict,
    implementation: final?.implementation?.status ?? null,
    setId: record.set?.setId ?? null,
    repaired: false,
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
  };
}

export function exitCodeOf({ state, verdict, regressions, implementation }: RunResult): 0 | 1 | 3 {
  if (state !== "FINISHED") return 3;
  if (verdict === "NOT COMPLIANT" || regressions.length > 0) return 1;
  if (verdict === null) return implementation === "UNVERIFIED" ? 3 : 0;
  return verdict === "VERIFIED + COMPLIANT" || verdict === "COMPLIANT, NO CHANGE MADE" ? 0 : 3;
}
