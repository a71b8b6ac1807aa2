import type { Binding } from "../config/bindings";
import type { Matrix, MatrixRow, RowStatus } from "./matrix";

/** What the choice of a step reads of a row. */
export type StepRow = Pick<MatrixRow, "label" | "name" | "modality" | "applicability" | "standing" | "strength"> & {
  /** A check or a symbol is bound to it. */
  isBound: boolean;
  /** Its check has no way to fail but a counterexample. */
  needsCounterexample: boolean;
  hasExpired: boolean;
};

/** All that decides a project's next step. */
export interface Situation {
  /** Why the project, or one of its standards, cannot be read. */
  fault: { message: string; reading: boolean } | null;
  standards: (Pick<Matrix, "standard" | "strayKeywords"> & { rows: StepRow[] })[];
  /** Entries and annotations that bind nothing. `kind` is null for an annotation. */
  problems: { kind: Binding["kind"] | null; message: string }[];
  /** The id of a verification that has not ended. */
  verifying: string | null;
  /** The ids of the runs whose proposals wait for a person. */
  proposals: string[];
  hasListedTests: boolean;
  hasGateJob: boolean;
}

const isOpen = ({ standing }: StepRow): boolean => standing === "STALE" || standing === "NOT_JUDGED";
const isRequired = ({ modality }: StepRow): boolean => modality === "SHALL";

/** The steps that are taken provision by provision, with the rows that call for each. */
const CALLS_FOR = {
  MEND_VIOLATIONS: ({ standing }) => standing === "VIOLATED",
  SETTLE_EVIDENCE: ({ standing }) => standing === "EVIDENCE_CONFLICT" || standing === "AMBIGUOUS",
  END_DEVIATIONS: ({ hasExpired }) => hasExpired,
  MEND_TESTS: (row) =>
    isRequired(row) && row.standing === "NOT_DEMONSTRATED" && row.isBound && !row.needsCounterexample,
  BIND_TESTS: (row) =>
    isRequired(row) && !row.isBound && (row.standing === "NOT_DEMONSTRATED" || row.standing === "NOT_JUDGED"),
  DECLARE: (row) => isRequired(row) && row.standing === "UNDECLARED",
  CHALLENGE: (row) => isRequired(row) && (row.strength === "TESTED" || row.needsCounterexample),
} satisfies Record<string, (row: StepRow) => boolean>;

export interface RowsStep {
  kind: keyof typeof CALLS_FOR | "LIST_TESTS";
  standardId: string;
  count: number;
  first: Pick<StepRow, "label" | "name" | "standing" | "modality">;
}

export type Step =
  | RowsStep
  | { kind: "MEND_FAULT" | "AWAIT_READING"; message: string }
  | { kind: "BIND_STANDARD" | "TURN_ON_GATE" }
  | { kind: "MEND_ENTRIES"; count: number; first: Situation["problems"][number] }
  | { kind: "VERIFY"; count: number }
  | { kind: "AWAIT_RUN" | "REVIEW_PROPOSAL"; runId: string }
  | { kind: "SETTLE_KEYWORDS"; standard: Matrix["standard"]; count: number }
  | { kind: "DONE"; satisfied: number; deviated: number };

/** Of the first standard that calls for it. */
function rowsStep({ standards }: Situation, kind: keyof typeof CALLS_FOR): RowsStep | undefined {
  for (const { standard, rows } of standards) {
    // A standard of recommendations alone has no requirement to ask about, and must not start out done.
    const takesAny = kind === "DECLARE" && !rows.some(isRequired);
    const found = rows.filter(takesAny ? ({ standing }) => standing === "UNDECLARED" : CALLS_FOR[kind]);
    if (!found[0]) continue;
    const { label, name, standing, modality } = found[0];
    return { kind, standardId: standard.id, count: found.length, first: { label, name, standing, modality } };
  }
  return undefined;
}

/** What is left to do, the most useful first. What is wrong comes before what is missing. It is never empty. */
export function nextSteps(situation: Situation): Step[] {
  const { fault, standards, problems, verifying, proposals, hasListedTests, hasGateJob } = situation;
  if (fault) return [{ kind: fault.reading ? "AWAIT_READING" : "MEND_FAULT", message: fault.message }];
  if (standards.length === 0) return [{ kind: "BIND_STANDARD" }];

  const rows = standards.flatMap((each) => each.rows);
  const open = rows.filter(isOpen);
  const verify: Step = verifying ? { kind: "AWAIT_RUN", runId: verifying } : { kind: "VERIFY", count: open.length };
  // With nothing bound and nothing judged before, a verification would mostly ask for tests.
  const isDue = verifying !== null || open.some(({ isBound, standing }) => isBound || standing === "STALE");
  const bind = rowsStep(situation, "BIND_TESTS");
  const stray = standards.find(({ strayKeywords }) => strayKeywords > 0);
  const canBreak = rows.some(
    (row) => row.standing === "SATISFIED" || (row.isBound && row.applicability === "APPLICABLE"),
  );
  const candidates: (Step | false | undefined)[] = [
    problems[0] && { kind: "MEND_ENTRIES", count: problems.length, first: problems[0] },
    isDue && verify,
    rowsStep(situation, "MEND_VIOLATIONS"),
    rowsStep(situation, "SETTLE_EVIDENCE"),
    rowsStep(situation, "END_DEVIATIONS"),
    proposals[0] !== undefined && { kind: "REVIEW_PROPOSAL", runId: proposals[0] },
    rowsStep(situation, "MEND_TESTS"),
    bind && (hasListedTests ? bind : { ...bind, kind: "LIST_TESTS" }),
    !isDue && open.length > 0 && verify,
    rowsStep(situation, "DECLARE"),
    stray && { kind: "SETTLE_KEYWORDS", standard: stray.standard, count: stray.strayKeywords },
    rowsStep(situation, "CHALLENGE"),
    canBreak && !hasGateJob && { kind: "TURN_ON_GATE" },
  ];
  const steps = candidates.flatMap((step) => step || []);
  const count = (status: RowStatus): number => rows.filter((row) => isRequired(row) && row.standing === status).length;
  return steps.length > 0 ? steps : [{ kind: "DONE", satisfied: count("SATISFIED"), deviated: count("DEVIATED") }];
}
