import type { Applicability, Constraint } from "../packet/packet";
import type { NextStep, Status } from "./judgement";
import { checkVote, weigh, type Dossier } from "./weigh";

type Subject = Pick<Constraint, "label" | "instanceId"> & { applicability: Applicability };

/** For a provision whose checks all pass. */
function stepForWeakChecks(label: string, { checks, counterexamples }: Dossier): NextStep | null {
  const survivor = counterexamples.find(({ outcome }) => outcome === "SURVIVED");
  if (survivor) {
    const { edit, place } = survivor;
    const text = `Bind a test to ${label} that fails on the edit to ${edit.file}:${place?.line}, or make a bound one fail on it.`;
    return { action: "STRENGTHEN_TEST", text };
  }
  const unmoved = checks.find(({ control }) => control?.outcome === "SURVIVED");
  if (unmoved) {
    const text =
      `Make ${unmoved.checkId} depend on the source. It may assert nothing, skip its tests, end early, or test another ` +
      "copy of the code, such as an installed one. If it is sound, add a counterexample that it catches.";
    return { action: "STRENGTHEN_TEST", text };
  }
  const text = `Add a counterexample: a small edit that breaks ${label}, on which its checks must fail.`;
  return checks.length > 0 ? { action: "ADD_COUNTEREXAMPLE", text } : null;
}

function stepForMissingEvidence({ label }: Subject, dossier: Dossier): NextStep {
  const { predicates, checks } = dossier;
  const check = checks.find((each) => checkVote(each) === null);
  if (check?.disqualified === "INPUTS_CHANGED") {
    const text = `Review the edits that could sway ${check.checkId}, and accept them in the Run screen or with "onus accept".`;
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
  const weak = stepForWeakChecks(label, dossier);
  if (weak) return weak;
  if (predicates.some((finding) => finding.outcome === "DECLINED" && finding.cause === "SUBJECT_NOT_FOUND")) {
    return { action: "BIND_SYMBOL", text: `Bind the symbol that holds this value to ${label}, or bind a check to it.` };
  }
  return { action: "BIND_CHECK", text: `Bind a check to ${label}.` };
}

/** What would settle a constraint that is neither satisfied nor violated. */
export function nextStepFor(constraint: Subject, status: Status, dossier: Dossier): NextStep | null {
  const { label, instanceId, applicability } = constraint;
  if (status === "SATISFIED" || status === "VIOLATED" || applicability === "NOT_APPLICABLE") return null;
  if (status === "DEVIATED") {
    const isMet = weigh(dossier) === "SATISFIED";
    return {
      action: "END_DEVIATION",
      text: `${isMet ? "The evidence now satisfies" : "Meet"} ${label}${isMet ? ", so" : ", then"} remove its deviation.`,
    };
  }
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
