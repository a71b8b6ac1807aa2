import type { Constraint } from "../packet/packet";
import type { NextStep, Status } from "./judgement";
import { checkVote, type Dossier } from "./weigh";

function stepForMissingEvidence({ label }: Constraint, { predicates, checks }: Dossier): NextStep {
  const check = checks.find((each) => checkVote(each) === null);
  if (check?.disqualified === "INPUTS_CHANGED") {
    const text = `Review the edits that could sway ${check.checkId}, and accept them in the Run screen or apply them.`;
    return { action: "REVIEW_INPUTS", text };
  }
  if (check?.disqualified === "ALTERED_SOURCE") {
    return {
      action: "MEND_CHECK",
      text: `Keep ${check.checkId} from writing to the source, or add its output to .gitignore.`,
    };
  }
  if (check?.outcome === "FAILED") {
    const text = `Make ${check.checkId} pass. If its failure proves a violation, give it PASS_AND_FAIL_DECISIVE.`;
    return { action: "MEND_CHECK", text };
  }
  if (check) return { action: "MEND_CHECK", text: `Mend the check ${check.checkId}, which ${check.ending}.` };
  if (predicates.some((finding) => finding.outcome === "DECLINED" && finding.cause === "SUBJECT_NOT_FOUND")) {
    return { action: "BIND_SYMBOL", text: `Bind the symbol that holds this value to ${label}, or bind a check to it.` };
  }
  return { action: "BIND_CHECK", text: `Bind a check to ${label}.` };
}

/** What would settle a constraint that is neither satisfied nor violated. */
export function nextStepFor(constraint: Constraint, status: Status, dossier: Dossier): NextStep | null {
  const { label, instanceId, applicability } = constraint;
  if (status === "SATISFIED" || status === "VIOLATED") return null;
  if (status === "AMBIGUOUS") {
    return {
      action: "DISAMBIGUATE",
      text: `Say which record is meant: name its section, or name this one as ${instanceId}.`,
    };
  }
  if (applicability === "UNRESOLVED") {
    return {
      action: "DECLARE",
      text: `Declare ${label} either applicable or not applicable, or name it in the request.`,
    };
  }
  if (status === "EVIDENCE_CONFLICT") {
    return {
      action: "RECONCILE",
      text: "Find which piece of evidence is wrong, then mend the source, the check or the binding.",
    };
  }
  return stepForMissingEvidence(constraint, dossier);
}
