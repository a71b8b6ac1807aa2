import { proposalOf } from "@/server/audit/proposal";
import type { RunRecord } from "@/server/audit/run-record";
import type { Advice } from "@/server/coding/passes/advice";
import type { Turn } from "@/server/coding/turn";
import type { ImplementationStatus } from "@/server/engine/evidence/evidence";
import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Constraint, Coverage, PrePass, RequestClass } from "@/server/engine/packet/packet";
import { countLostEvidence, passOrFail, passOrFailOfGate } from "@/server/engine/pass-or-fail";
import type { Effect, GateResult, GateTotals } from "@/server/engine/verdict/effects";
import { causeOf } from "@/server/engine/verdict/gate-report";
import type { Finding, PartVerdict, Regression, Strength, Verdict } from "@/server/engine/verdict/judgement";
import type { Position } from "@/server/engine/verdict/position";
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
  /** The verdict on each standard, the worst first. */
  standards: PartVerdict[];
  regressions: Regression[];
  alreadyFailing: Regression[];
  proposal: {
    /** New or newly bound tests that fail. They decide nothing until they are accepted. */
    suspectedViolations: Pick<Position, "standard" | "label" | "failure">[];
    files: string[];
    constraints: Pick<Position, "standard" | "label" | "status" | "strength">[];
  } | null;
  /** Null unless the run is a gate. */
  result: GateResult | null;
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

export function verdictsIn({ set, verdict: reached }: RunRecord): PartVerdict[] {
  if (!set || !reached) return [];
  const { setId, verdict, tally, parts } = reached;
  return parts ?? [{ standard: set.standard, setId, verdict, tally }];
}

/** What `onus gate --json` prints. */
export interface GateOutput extends Pick<RunResult, "runId" | "state" | "result" | "report" | "warnings"> {
  changes: { standard: string; label: string; effect: Effect; cause: string; message: string; nextStep: string }[];
  totals: GateTotals | null;
  approvedBy: string | null;
}

export function gateOutputOf(run: RunDetail): GateOutput {
  const [{ runId, state, result, report, warnings }, { gate }] = [resultOf(run), run.record];
  const changes = (gate?.changes ?? []).map((change) => {
    const [{ standard, label }, { effect, summary, message, nextStep }] = [change.provision, causeOf(change)];
    return { standard: standard.id, label, effect, cause: summary, message, nextStep };
  });
  return {
    runId,
    state,
    result,
    changes,
    totals: gate?.totals ?? null,
    approvedBy: gate?.approvedBy ?? null,
    report,
    warnings,
  };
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
  const [{ prePass, modelAnswer }, proposal] = [record, proposalOf(final)];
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
    standards: verdictsIn(record),
    regressions: final?.regressions ?? [],
    alreadyFailing: final?.alreadyFailing ?? [],
    proposal: proposal && {
      suspectedViolations: proposal.constraints
        .filter(({ isSuspected }) => isSuspected)
        .map(({ standard, label, failure }) => ({ standard, label, failure })),
      files: proposal.files,
      constraints: proposal.constraints.map(({ standard, label, status, strength }) => ({
        standard,
        label,
        status,
        strength,
      })),
    },
    result: record.gate?.result ?? null,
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
  if (result.result) return EXIT_CODES[passOrFailOfGate(result.result)];
  const decided = passOrFail(verdict, regressions.length, countLostEvidence(regressions));
  if (verdict !== null || regressions.length > 0) return EXIT_CODES[decided];
  // No compliance was asked for, so it is enough that the request was carried out.
  const unanswered = Boolean(turns.at(-1)?.trouble) || (prePass?.method === "MODEL" && answer === null);
  return implementation === "UNVERIFIED" || unanswered ? 3 : 0;
}
