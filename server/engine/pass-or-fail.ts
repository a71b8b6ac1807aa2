import type { GateResult } from "./verdict/effects";
import type { Regression, Verdict } from "./verdict/judgement";

export type PassOrFail = "PASSED" | "FAILED" | "UNDECIDED";

/**
 * Whether a run showed compliance. Exit codes, reports, boards and badges all go by this. `lostEvidence` counts those of
 * the regressions that are no violation.
 */
export function passOrFail(verdict: Verdict | null, regressions: number, lostEvidence: number = 0): PassOrFail {
  if (verdict === "NOT COMPLIANT" || regressions > lostEvidence) return "FAILED";
  const isCompliant = verdict === "VERIFIED + COMPLIANT" || verdict === "COMPLIANT, NO CHANGE MADE";
  return isCompliant && regressions === 0 ? "PASSED" : "UNDECIDED";
}

export function countLostEvidence(regressions: readonly Pick<Regression, "status">[]): number {
  return regressions.filter(({ status }) => status !== "VIOLATED").length;
}

export function passOrFailOfGate(result: GateResult): PassOrFail {
  return ({ PASS: "PASSED", WORSE: "FAILED", NEEDS_APPROVAL: "UNDECIDED" } as const)[result];
}
