import { stripVTControlCharacters } from "node:util";
import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import { locationsOf } from "@/server/engine/verdict/position";
import type { Dossier } from "@/server/engine/verdict/weigh";
import { abridge } from "@/server/platform/words";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { Row } from "./report";

const MAX_OUTPUT_CHARACTERS = 2000;
const MAX_OUTPUTS = 5;

export function forceOf({ modality, negated }: Pick<Excerpt, "modality"> & { negated?: boolean }): string {
  return negated && modality !== "MAY" ? `${modality} NOT` : (modality ?? "Informative");
}

export function provisionCells(
  provision: Excerpt & { negated?: boolean },
): Pick<Row, "instanceId" | "standard" | "label" | "section" | "modality" | "text" | "context" | "required"> {
  const { instanceId, standard, label, section, modality, text, context = "" } = provision;
  return {
    instanceId,
    label,
    section,
    text,
    context,
    standard: `${standard.id} ${standard.revision}`,
    modality: forceOf(provision),
    required: modality === "SHALL",
  };
}

export function evidenceCells(dossier: Dossier | undefined): Pick<Row, "locations" | "counterexamples" | "output"> {
  const { predicates = [], checks = [], counterexamples = [] } = dossier ?? {};
  const outputs = checks.flatMap(({ checkId, outcome, message, run }) => {
    const said = message ?? run?.output.trimEnd();
    return outcome !== "PASSED" && said ? `${checkId}:\n${abridge(said, MAX_OUTPUT_CHARACTERS)}` : [];
  });
  return {
    locations: locationsOf({ predicates, counterexamples }),
    counterexamples: counterexamples.map((each) => ({
      outcome: each.outcome,
      words: describeCounterexample(each),
      diff: each.place?.diff ?? "",
    })),
    output: stripVTControlCharacters(outputs.slice(0, MAX_OUTPUTS).join("\n")),
  };
}
