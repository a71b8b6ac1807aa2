import type { DeviationTerms } from "@/server/projects/config/config";
import type { Modality } from "@/server/standards/document";
import type { Evidence, ImplementationStatus } from "../evidence/evidence";
import { partsOf, type Applicability, type Constraint, type ConstraintSet } from "../packet/packet";
import { verdictSchema, type Finding, type Judgement, type Status, type Tally, type Verdict } from "./judgement";
import { nextStepFor } from "./next-step";
import { dossiersOf, groundsOf, strengthOf, weigh, type Dossier } from "./weigh";

/** What bears on a provision's status, beside its evidence. */
export interface Footing extends Pick<Constraint, "label" | "instanceId"> {
  modality: Modality | null;
  applicability: Applicability;
  ambiguous?: boolean;
  deviation?: DeviationTerms | null;
}

function authoritativeStatus({ ambiguous, applicability, modality, deviation }: Footing, candidate: Status): Status {
  if (ambiguous) return "AMBIGUOUS";
  if (deviation && applicability === "APPLICABLE") return "DEVIATED";
  // What may not apply can be neither met nor failed, and a permission cannot be broken.
  if (applicability !== "APPLICABLE" || (modality === "MAY" && candidate !== "SATISFIED")) return "NOT_DEMONSTRATED";
  return candidate;
}

function deviationGround({ reason, ticket, until }: DeviationTerms): string {
  return `the project records a deviation${until ? ` until ${until}` : ""}${ticket ? ` (${ticket})` : ""}: ${reason}`;
}

export function assess(footing: Footing, dossier: Dossier): Omit<Finding, "constraintId" | "provision"> {
  const candidate = weigh(dossier);
  const status = authoritativeStatus(footing, candidate);
  return {
    candidate,
    status,
    strength: status === "SATISFIED" ? strengthOf(dossier) : null,
    grounds: [...(footing.deviation ? [deviationGround(footing.deviation)] : []), ...groundsOf(dossier)],
    nextStep: nextStepFor(footing, status, dossier),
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
    ...(count("DEVIATED") > 0 && { deviated: count("DEVIATED") }),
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
export function judge(set: ConstraintSet, evidence: Evidence): Judgement {
  const dossierOf = dossiersOf(evidence);
  const findings = set.constraints.map((constraint): Finding => {
    const { id, standard, label, instanceId } = constraint;
    return {
      constraintId: id,
      provision: { standard, label, instanceId },
      ...assess(constraint, dossierOf(constraint)),
    };
  });
  const statuses = new Map(findings.map(({ constraintId, status }) => [constraintId, status]));
  const count = ({ constraints }: ConstraintSet): Tally =>
    tallyOf(
      constraints.map(({ id, modality, applicability }) => ({ modality, applicability, status: statuses.get(id) })),
    );
  const parts = partsOf(set)
    .map((part) => {
      const [{ standard, setId, coverage }, tally] = [part, count(part)];
      return { standard, setId, tally, verdict: verdictOf(tally, coverage.complete, evidence.implementation.status) };
    })
    .sort((a, b) => verdictSchema.options.indexOf(a.verdict) - verdictSchema.options.indexOf(b.verdict));
  return { verdict: parts[0]?.verdict ?? "COMPLIANCE NOT DEMONSTRATED", tally: count(set), parts, findings };
}
