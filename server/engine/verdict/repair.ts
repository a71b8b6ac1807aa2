import { z } from "zod";
import { uniqueBy } from "@/server/platform/collections";
import { abridge } from "@/server/platform/words";
import { provisionRefSchema, refTo } from "@/server/standards/provision-ref";
import type { Evidence, ProjectCommand } from "../evidence/evidence";
import type { ConstraintSet } from "../packet/packet";
import { constraintText } from "../packet/packet-text";
import type { Judgement } from "./judgement";
import { checkVote, dossiersOf } from "./weigh";

const OUTPUT_CHARACTERS = 3000;
const MESSAGES = 50;

export const repairSchema = z.object({
  cause: z.enum(["VIOLATION", "VALIDATION"]),
  provisions: z.array(provisionRefSchema),
  /** All that the coder is told of what went wrong. */
  contradiction: z.string(),
});
export type Repair = z.infer<typeof repairSchema>;

/**
 * For a MIXED run: only an applicable SHALL that decisive evidence shows violated. It takes no advice, and
 * leaves what the change's own tests satisfy to a person.
 */
export function repairOfViolations(set: ConstraintSet, { findings }: Judgement, evidence: Evidence): Repair | null {
  const dossierOf = dossiersOf(evidence);
  const violated = set.constraints.flatMap((constraint, index) => {
    const finding = findings[index];
    const counts = constraint.modality === "SHALL" && constraint.applicability === "APPLICABLE";
    return counts && finding?.status === "VIOLATED" && finding.nextStep?.action !== "REVIEW_INPUTS"
      ? [{ constraint, finding }]
      : [];
  });
  if (violated.length === 0) return null;
  const failed = violated
    .flatMap(({ constraint }) => dossierOf(constraint).checks)
    .filter((check) => checkVote(check) === "VIOLATED");
  const messages = [...new Set(failed.flatMap(({ message }) => message ?? []))].slice(0, MESSAGES);
  const outputs = uniqueBy(failed, ({ command }) => command).flatMap(({ command, run }) =>
    run?.output.trim() ? `Output of \`${command}\`:\n${abridge(run.output.trim(), OUTPUT_CHARACTERS)}` : [],
  );
  const contradictions = violated.map(
    ({ constraint, finding }) => `${constraintText(constraint)}\n   Contradiction: ${finding.grounds.join("; ")}`,
  );
  return {
    cause: "VIOLATION",
    provisions: violated.map(({ constraint }) => refTo(constraint.standard, constraint)),
    contradiction: ["The source as it now stands violates:", ...contradictions, ...messages, ...outputs].join("\n"),
  };
}

/** For an IMPLEMENTATION run. A command that could not run says nothing of the source. */
export function repairOfValidation(commands: readonly ProjectCommand[]): Repair | null {
  const failed = commands.find(({ outcome }) => outcome === "FAILED");
  if (!failed) return null;
  const { purpose, command, ending, output } = failed;
  return {
    cause: "VALIDATION",
    provisions: [],
    contradiction: `The project's ${purpose} command \`${command}\` ${ending}:\n${abridge(output.trim(), OUTPUT_CHARACTERS)}`,
  };
}
