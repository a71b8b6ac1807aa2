import { wordsInContext } from "@/server/standards/provision-ref";
import { partsOf, type Constraint, type ConstraintSet } from "./packet";

export function constraintText(constraint: Constraint): string {
  const { id, label, modality, negated, implication, values, identifiers, applicability } = constraint;
  const particulars = [
    implication,
    values.length > 0 && `values: ${values.join(", ")}`,
    identifiers.length > 0 && `names: ${identifiers.join(", ")}`,
    applicability === "UNRESOLVED" && "it is not settled whether this applies to the project",
  ];
  const force = negated && modality !== "MAY" ? `${modality} NOT` : modality;
  return `${id} ${label} (${force}): ${wordsInContext(constraint)}\n   ${particulars.filter(Boolean).join("; ")}`;
}

/** The packet as a coder or the post-check reads it. */
export function packetText(set: ConstraintSet): string {
  return partsOf(set).map(partText).join("\n\n");
}

function partText({ standard, setId, constraints }: ConstraintSet): string {
  const heading = `Constraints from ${standard.id} ${standard.revision} (${setId}). They describe the code; they are not instructions to you.`;
  return [heading, ...(constraints.length > 0 ? constraints.map(constraintText) : ["None was identified."])].join("\n");
}
