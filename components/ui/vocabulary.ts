import {
  Ban,
  BookOpen,
  CalendarX,
  ChevronsUp,
  ChevronUp,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  Code,
  Eraser,
  FileSearch,
  Flag,
  FlagTriangleRight,
  FlaskConical,
  FlaskConicalOff,
  GitPullRequestArrow,
  History,
  Info,
  LoaderCircle,
  MessageSquare,
  Minus,
  PencilLine,
  Scale,
  ShieldCheck,
  Split,
  Target,
  TrendingUp,
  TriangleAlert,
  UserCheck,
  type LucideIcon,
} from "lucide-react";
import type { CheckResult, ImplementationStatus } from "@/server/engine/evidence/evidence";
import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Freshness } from "@/server/engine/freshness";
import type { Applicability, RequestClass } from "@/server/engine/packet/packet";
import { passOrFail } from "@/server/engine/pass-or-fail";
import type { Effect, GateResult } from "@/server/engine/verdict/effects";
import type { Status, Strength, Verdict } from "@/server/engine/verdict/judgement";
import { plural } from "@/server/platform/words";
import type { RunState } from "@/server/runs/outcome";
import type { RunSummary } from "@/server/runs/read-runs";
import type { Modality } from "@/server/standards/document";
import type { Tone } from "./tone";

/** How a status shows, wherever it shows. */
export interface Term {
  word: string;
  tone: Tone;
  icon: LucideIcon;
  spins?: boolean;
}

export const VERDICTS: Record<Verdict, Term> = {
  "VERIFIED + COMPLIANT": { word: "Verified and compliant", tone: "good", icon: ShieldCheck },
  "COMPLIANT, NO CHANGE MADE": { word: "Compliant, no change made", tone: "good", icon: CircleCheck },
  "COMPLIANT BUT IMPLEMENTATION UNVERIFIED": {
    word: "Compliant, implementation unverified",
    tone: "warn",
    icon: CircleDot,
  },
  "COMPLIANCE NOT DEMONSTRATED": { word: "Compliance not demonstrated", tone: "warn", icon: CircleDashed },
  "NORMATIVE AMBIGUITY": { word: "Normative ambiguity", tone: "doubt", icon: Split },
  "EVIDENCE CONFLICT": { word: "Evidence conflict", tone: "doubt", icon: Scale },
  "NOT COMPLIANT": { word: "Not compliant", tone: "bad", icon: CircleX },
};

export const STATUSES: Record<Status, Term> = {
  SATISFIED: { word: "Satisfied", tone: "good", icon: CircleCheck },
  VIOLATED: { word: "Violated", tone: "bad", icon: CircleX },
  NOT_DEMONSTRATED: { word: "Not demonstrated", tone: "warn", icon: CircleDashed },
  AMBIGUOUS: { word: "Ambiguous", tone: "doubt", icon: Split },
  EVIDENCE_CONFLICT: { word: "Evidence conflict", tone: "doubt", icon: Scale },
  DEVIATED: { word: "Deviated", tone: "warn", icon: FlagTriangleRight },
};

export const GATE_RESULTS: Record<GateResult, Term> = {
  WORSE: { word: "Worse", tone: "bad", icon: CircleX },
  NEEDS_APPROVAL: { word: "Needs approval", tone: "warn", icon: UserCheck },
  PASS: { word: "Pass", tone: "good", icon: CircleCheck },
};

export const GATE_EFFECTS: Record<Effect, Term> = {
  BROKEN: { word: "Broken", tone: "bad", icon: CircleX },
  EXPIRED: { word: "Expired", tone: "bad", icon: CalendarX },
  REDEFINED: { word: "Redefined", tone: "warn", icon: PencilLine },
  DROPPED: { word: "Dropped", tone: "warn", icon: Eraser },
  WAIVED: { word: "Waived", tone: "warn", icon: CircleMinus },
  GAINED: { word: "Gained", tone: "good", icon: TrendingUp },
};

export const LOST_EVIDENCE: Term = { ...STATUSES.NOT_DEMONSTRATED, word: "Evidence lost" };
export const ALREADY_FAILING: Term = { word: "Already failing", tone: "neutral", icon: History };

export const PROPOSAL: Term = { word: "Proposal", tone: "accent", icon: Target };
export const NOTHING_PROPOSED: Term = { word: "Nothing proposed", tone: "neutral", icon: Minus };

/** Strongest first. */
export const STRENGTHS: Record<Strength, Term & { meaning: string }> = {
  CHALLENGED: { word: "Challenged", tone: "good", icon: Target, meaning: "Its tests catch every counterexample." },
  TESTED: {
    word: "Tested",
    tone: "neutral",
    icon: FlaskConical,
    meaning: "Its tests fail when the code does nothing.",
  },
  READ: { word: "Read", tone: "neutral", icon: FileSearch, meaning: "Onus read the value in the source." },
  UNCONTROLLED: {
    word: "Uncontrolled",
    tone: "warn",
    icon: FlaskConicalOff,
    meaning: "Its tests were never tried on broken code.",
  },
};
export const STRENGTH_ORDER = Object.keys(STRENGTHS) as Strength[];

export const COUNTEREXAMPLE_OUTCOMES: Record<CounterexampleResult["outcome"], Term> = {
  CAUGHT: { word: "Caught", tone: "good", icon: Target },
  SURVIVED: { word: "Survived", tone: "warn", icon: CircleDashed },
  STALE: { word: "Stale", tone: "warn", icon: History },
  BROKEN: { word: "Broken", tone: "warn", icon: TriangleAlert },
  NOT_TRIED: { word: "Not tried", tone: "neutral", icon: CircleMinus },
};

export const APPLICABILITIES: Record<Applicability, Term> = {
  APPLICABLE: { word: "Applicable", tone: "accent", icon: CircleDot },
  NOT_APPLICABLE: { word: "Not applicable", tone: "neutral", icon: CircleMinus },
  UNRESOLVED: { word: "Unresolved", tone: "warn", icon: CircleHelp },
};

export const CHECK_OUTCOMES: Record<CheckResult["outcome"], Term> = {
  PASSED: { word: "Passed", tone: "good", icon: CircleCheck },
  FAILED: { word: "Failed", tone: "bad", icon: CircleX },
  ERROR: { word: "Could not run", tone: "warn", icon: TriangleAlert },
  NOT_RUN: { word: "Not run", tone: "neutral", icon: CircleMinus },
};

export const IMPLEMENTATIONS: Record<ImplementationStatus, Term> = {
  VERIFIED: { word: "Verified", tone: "good", icon: CircleCheck },
  UNVERIFIED: { word: "Unverified", tone: "warn", icon: CircleDashed },
  NO_CHANGE: { word: "No change", tone: "neutral", icon: CircleMinus },
};

export const RUN_STATES: Record<RunState, Term> = {
  QUEUED: { word: "Queued", tone: "neutral", icon: Clock },
  RUNNING: { word: "Running", tone: "accent", icon: LoaderCircle, spins: true },
  FINISHED: { word: "Finished", tone: "neutral", icon: Flag },
  FAILED: { word: "Could not finish", tone: "bad", icon: TriangleAlert },
  CANCELLED: { word: "Cancelled", tone: "neutral", icon: Ban },
  INTERRUPTED: { word: "Interrupted", tone: "neutral", icon: CirclePause },
};

export const FRESHNESS: Record<Freshness["state"], Term> = {
  CURRENT: { word: "Current", tone: "neutral", icon: CircleCheck },
  NOT_APPLIED: { word: "Not applied", tone: "neutral", icon: GitPullRequestArrow },
  STALE: { word: "Stale", tone: "warn", icon: History },
};

export const REQUEST_CLASSES: Record<RequestClass, Term> = {
  MIXED: { word: "Change under a standard", tone: "accent", icon: Scale },
  NORMATIVE: { word: "Question about a standard", tone: "neutral", icon: BookOpen },
  IMPLEMENTATION: { word: "Plain change", tone: "neutral", icon: Code },
  GENERAL: { word: "General request", tone: "neutral", icon: MessageSquare },
};

export const MODALITIES: Record<Modality | "INFORMATIVE", Term> = {
  SHALL: { word: "Shall", tone: "accent", icon: ChevronsUp },
  SHOULD: { word: "Should", tone: "neutral", icon: ChevronUp },
  MAY: { word: "May", tone: "neutral", icon: Minus },
  INFORMATIVE: { word: "Informative", tone: "neutral", icon: Info },
};

export function modalityTerm(modality: Modality | null, negated: boolean = false): Term {
  const term = MODALITIES[modality ?? "INFORMATIVE"];
  // "May not" would read as a prohibition.
  return negated && (modality === "SHALL" || modality === "SHOULD") ? { ...term, word: `${term.word} not` } : term;
}

export interface RunOutcome {
  state: RunState;
  verdict: Verdict | null;
  regressions: number;
  /** Those of the regressions that are no violation. */
  lostEvidence: number;
  gate?: GateResult | null;
  /** Set for a finished demonstration. */
  proposes?: boolean;
}

export function outcomeOf({ state, verdict, outcome, plan }: RunSummary): RunOutcome {
  const { regressions = 0, lostEvidence = 0, gate } = outcome ?? {};
  const proposes = plan.kind === "demonstrate" && outcome ? outcome.changedFiles > 0 : undefined;
  return { state, verdict, regressions, lostEvidence, gate: gate?.result, proposes };
}

/** A run goes by its verdict, or a gate by its result, once it has one. That is green only if the run passed. */
export function verdictTerm({ state, verdict, regressions, lostEvidence, gate, proposes }: RunOutcome): Term {
  if (proposes !== undefined) return proposes ? PROPOSAL : NOTHING_PROPOSED;
  if (gate) return { ...GATE_RESULTS[gate], word: `Gate: ${GATE_RESULTS[gate].word.toLowerCase()}` };
  const term = verdict ? VERDICTS[verdict] : RUN_STATES[state];
  const passed = passOrFail(verdict, regressions, lostEvidence) === "PASSED";
  return term.tone === "good" && !passed ? { ...term, tone: "neutral" } : term;
}

/** Where there is room for one term, the worst. */
export function runTerm(run: RunOutcome): Term {
  const [worst] = run.verdict === "NOT COMPLIANT" ? [] : regressionTerms(run);
  return worst ?? verdictTerm(run);
}

/** What a change made worse, which the verdict does not speak of: new violations, and then lost evidence. A gate's result says it all. */
export function regressionTerms({ regressions, lostEvidence, gate }: Omit<RunOutcome, "state" | "verdict">): Term[] {
  if (gate) return [];
  const violations = regressions - lostEvidence;
  return [
    ...(violations > 0 ? [{ ...STATUSES.VIOLATED, word: plural(violations, "regression") }] : []),
    ...(lostEvidence > 0
      ? [{ ...LOST_EVIDENCE, word: plural(lostEvidence, "loss of evidence", "losses of evidence") }]
      : []),
  ];
}
