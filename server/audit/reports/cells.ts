import { stripVTControlCharacters } from "node:util";
import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import type { Dossier } from "@/server/engine/verdict/weigh";
import { abridge } from "@/server/platform/words";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { Row } from "./report";

const MAX_OUTPUT_CHARACTERS = 2000;
const MAX_OUTPUTS = 5;

export function provisionCells(
  provision: Excerpt & { negated?: boolean },
): Pick<Row, "instanceId" | "standard" | "label" | "section" | "modality" | "text" | "required"> {
  const { instanceId, standard, label, section, modality, negated, text } = provision;
  return {
    instanceId,
    label,
    section,
    text,
    standard: `${standard.id} ${standard.revision}`,
    modality: negated && modality !== "MAY" ? `${modality} NOT` : (modality ?? "Informative"),
    required: modality === "SHALL",
  };
}

export function evidenceCells(dossier: Dossier | undefined): Pick<Row, "locations" | "counterexamples" | "output"> {
  const { predicates = [], checks = [], counterexamples = [] } = dossier ?? {};
  const violating = predicates.filter(({ outcome }) => outcome === "VIOLATED");
  const outputs = checks.flatMap(({ checkId, outcome, message, run }) => {
    const said = message ?? run?.output.trimEnd();
    return outcome !== "PASSED" && said ? `${checkId}:\n${abridge(said, MAX_OUTPUT_CHARACTERS)}` : [];
  });
  // A caught edit shows which line implements the provision, and a survivor which line is untested.
  const edited = (wanted: string): Row["locations"] =>
    counterexamples.flatMap(({ outcome, edit, place }) =>
      outcome === wanted && place ? { file: edit.file, line: place.line } : [],
    );
  const read = (violating.length > 0 ? violating : predicates).flatMap(({ lines }) =>
    lines.map(({ file, line }) => ({ file, line })),
  );
  // Not tried, since its test now fails: the line that it edits is the likeliest cause.
  const implementing = [...edited("CAUGHT"), ...edited("NOT_TRIED")];
  return {
    locations: violating.length > 0 ? [...read, ...implementing] : [...edited("SURVIVED"), ...implementing, ...read],
    counterexamples: counterexamples.map((each) => ({
      outcome: each.outcome,
      words: describeCounterexample(each),
      diff: each.place?.diff ?? "",
    })),
    output: stripVTControlCharacters(outputs.slice(0, MAX_OUTPUTS).join("\n")),
  };
}
