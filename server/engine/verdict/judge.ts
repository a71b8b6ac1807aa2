import type { Excerpt } from "@/server/standards/provision-ref";
import type { Evidence, ImplementationStatus } from "../evidence/evidence";
import type { Constraint, ConstraintSet } from "../packet/packet";
import type { Finding, Judgement, Regression, Status, Tally, Verdict } from "./judgement";
import { nextStepFor } from "./next-step";
import { dossiersOf, groundsOf, strengthOf, weigh, withoutTrials, type Dossier } from "./weigh";

function authoritativeStatus({ ambiguous, applicability, modality }: Constraint, candidate: Status): Status {
  if (ambiguous) return "AMBIGUOUS";
  // What may not apply can be neither met nor failed, and a permission cannot be broken.
  if (applicability === "UNRESOLVED" || (modality === "MAY" && candidate !== "SATISFIED")) return "NOT_DEMONSTRATED";
  return candidate;
}

function findingFor(constraint: Constraint, dossier: Dossier): Finding {
  const { id, standard, label, instanceId } = constraint;
  const candidate = weigh(dossier);
  const status = authoritativeStatus(constraint, candidate);
  const nextStep = nextStepFor(constraint, status, dossier);
  return {
    constraintId: id,
    provision: { standard, label, instanceId },
    candidate,
    status,
    strength: status === "SATISFIED" ? strengthOf(dossier) : null,
    grounds: groundsOf(dossier),
    nextStep,
  };
}

export function tallyOf(
  rows: readonly (Pick<Constraint, "modality" | "applicability"> & { status?: Status })[],
): Tally {
  const required = rows.filter(({ modality }) => modality === "SHALL");
  const applicable = required.filter(({ applicability }) => applicability === "APPLICABLE");
  const count = (wanted: Status): number => applicable.filter(({ status }) => status === wanted).length;
  return {
    required: required.length,
    applicable: applicable.length,
    satisfied: count("SATISFIED"),
    violated: count("VIOLATED"),
    notDemonstrated: count("NOT_DEMONSTRATED"),
    unresolved: required.length - applicable.length,
    conflicts: count("EVIDENCE_CONFLICT"),
    ambiguous: count("AMBIGUOUS"),
  };
}

/** The verdict table. The first row that holds decides. */
export function verdictOf(tally: Tally, coverageComplete: boolean, implementation: ImplementationStatus): Verdict {
  if (tally.violated > 0) return "NOT COMPLIANT";
  if (tally.conflicts > 0) return "EVIDENCE CONFLICT";
  if (tally.ambiguous > 0) return "NORMATIVE AMBIGUITY";
  if (!coverageComplete || tally.required === 0 || tally.satisfied < tally.required)
    return "COMPLIANCE NOT DEMONSTRATED";
  if (implementation === "VERIFIED") return "VERIFIED + COMPLIANT";
  return implementation === "NO_CHANGE" ? "COMPLIANT, NO CHANGE MADE" : "COMPLIANT BUT IMPLEMENTATION UNVERIFIED";
}

/** Takes a constraint set and one epoch's evidence, and nothing that a model wrote. */
export function judge({ constraints, coverage }: ConstraintSet, evidence: Evidence): Judgement {
  const dossierOf = dossiersOf(evidence);
  const findings = constraints.map((constraint) => findingFor(constraint, dossierOf(constraint)));
  const tally = tallyOf(constraints.map((constraint, index) => ({ ...constraint, status: findings[index]?.status })));
  return { verdict: verdictOf(tally, coverage.complete, evidence.implementation.status), tally, findings };
}

/** Only a violation is looked for, so the checks outside the packet get no trials. */
export function findRegressions(watched: readonly Excerpt[], evidence: Evidence): Regression[] {
  const dossierOf = dossiersOf(withoutTrials(evidence));
  return watched
    .filter((provision) => weigh(dossierOf(provision)) === "VIOLATED")
    .map((provision) => ({ ...provision, grounds: groundsOf(dossierOf(provision)) }));
}
