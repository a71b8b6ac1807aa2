import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Decision } from "@/server/engine/packet/packet";
import type { Regression, NextStep, Status, Strength, Tally, Verdict } from "@/server/engine/verdict/judgement";
import type { Modality } from "@/server/standards/document";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { SourceCitation } from "../annotations/citations";
import type { AnnotationPlace } from "../config/bindings";
import type { Check, Counterexample, Deviation, SymbolBinding } from "../config/config";
import type { Project } from "../project";

/** Where a provision stands now. Each has exactly one, so they add up to the whole standard. */
export const ROW_STATUSES = [
  "SATISFIED",
  "VIOLATED",
  "EVIDENCE_CONFLICT",
  "AMBIGUOUS",
  "NOT_DEMONSTRATED",
  "DEVIATED",
  "STALE",
  "NOT_JUDGED",
  "UNDECLARED",
  "NOT_APPLICABLE",
] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

export type Counts = Record<RowStatus | "total", number>;
export type Totals = Record<Modality | "ALL", Counts>;
export type StrengthCounts = Record<Strength, number>;

/** What one run found on one provision. */
export interface Judged {
  runId: string;
  at: string;
  status: Status;
  strength: Strength | null;
  grounds: string[];
  counterexamples: CounterexampleResult[];
  nextStep: NextStep | null;
}

export interface MatrixRow extends Omit<Decision, "provision"> {
  label: string;
  instanceId: string;
  /** What names it alone in `onus.json`: the label or, where that is ambiguous, the instance id. */
  name: string;
  section: string;
  modality: Modality;
  negated: boolean;
  text: string;
  context?: string;
  /** Whom it binds, as its syntax tells. */
  subjects: string[];
  /** Where the source quotes it. */
  citations: SourceCitation[];
  /** `index` is the entry's place in its list in `onus.json`. One with an `annotation` is in the source instead. */
  checks: { index: number; entry: Check; annotation?: AnnotationPlace }[];
  symbols: { index: number; entry: SymbolBinding }[];
  counterexamples: { index: number; entry: Counterexample }[];
  /** Of several, the one that ends first. */
  deviation: { index: number; entry: Deviation; annotation?: AnnotationPlace; expired: boolean } | null;
  /** The newest finding on the source, the settings and the dependencies as they are now. */
  current: Judged | null;
  /** The newest finding on an earlier state of the checkout. It counts for nothing. */
  earlier: Judged | null;
  standing: RowStatus;
  /** Null unless its standing is SATISFIED. */
  strength: Strength | null;
  /** Every run checks it, whatever the request. */
  watched: boolean;
}

export interface MatrixSection {
  number: string;
  title: string;
  parent: string | null;
  /** With its subsections. */
  totals: Totals;
  /** So too. While there is one, the section is not done. */
  strayKeywords: number;
}

/** A run over all that the project declared or bound at the time. */
export interface TrendPoint {
  runId: string;
  at: string;
  /** Null for a gate. */
  verdict: Verdict | null;
  tally: Tally;
  current: boolean;
}

/** A violation that a run found outside its packet. */
export interface WatchFinding extends Pick<Regression, "instanceId" | "label" | "grounds"> {
  runId: string;
  at: string;
  /** NOT_APPLIED: in a change that the checkout never took. */
  tree: "CURRENT" | "EARLIER" | "NOT_APPLIED";
}

export interface Matrix {
  project: Project;
  standard: StandardRef & { title: string };
  /** The tree and the settings that "current" means. */
  fingerprint: string;
  configDigest: string;
  /** Of the text of `onus.json`, for an edit. */
  version: string;
  totals: Totals;
  /** Of the rows that are satisfied. */
  strengths: Record<Modality | "ALL", StrengthCounts>;
  /** Those that hold a normative provision, in document order. */
  sections: MatrixSection[];
  /** Every normative provision, in document order. */
  rows: MatrixRow[];
  /** Normative keywords that no provision holds, so that no row stands for them. Waived sections are left out. */
  strayKeywords: number;
  /** Entries of `onus.json` and annotations that were meant to be judged, and bind nothing. */
  problems: string[];
  /** Oldest first. */
  trend: TrendPoint[];
  regressions: WatchFinding[];
}
