import type { Verdict } from "./verdict/judgement";

export type PassOrFail = "PASSED" | "FAILED" | "UNDECIDED";

/** Whether a run showed compliance. Exit codes, reports, boards and badges all go by this. */
export function passOrFail(verdict: Verdict | null, regressions: number): PassOrFail {
  if (verdict === "NOT COMPLIANT" || regressions > 0) return "FAILED";
  return verdict === "VERIFIED + COMPLIANT" || verdict === "COMPLIANT, NO CHANGE MADE" ? "PASSED" : "UNDECIDED";
}
