import { cached } from "@/server/engine/evidence/cached";
import { groupBy } from "@/server/platform/collections";
import { refKey, refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import type { AnnotationPlace } from "../config/bindings";
import type { BoundStandard, ProjectConfig } from "../config/config";
import { isRule, type Annotation, type AnnotationType } from "./annotation";
import { Quotations } from "./quotations";
import { readAnnotations } from "./read-annotations";
import type { Source } from "./sources";
import { splitTarget, standardCited } from "./targets";

/** Where the source quotes a provision. */
export interface SourceCitation extends AnnotationPlace {
  type: AnnotationType;
}

export interface AnnotationProblem extends AnnotationPlace {
  type: AnnotationType | null;
  /** One sentence, which names the file and the line. */
  message: string;
}

export interface Cited {
  annotation: Annotation;
  /** None where it quotes words that require nothing. */
  provisions: ProvisionRef[];
}

/** A project's annotations, looked up in the standards that it binds. */
export interface Citations {
  cited: Cited[];
  problems: AnnotationProblem[];
  /** Documents that are cited and not bound, the most cited first. */
  unbound: { document: string; annotations: number }[];
}

export function problemOf({ file, line, type }: Annotation, cause: string): AnnotationProblem {
  const noun = type === "test" ? "test annotation" : type === "implementation" || !type ? "annotation" : type;
  return { file, line, type, message: `The ${noun} at ${file}:${line} ${cause}.` };
}

function lookUpAnnotations(
  annotations: readonly Annotation[],
  standards: readonly Standard[],
  bound: readonly BoundStandard[],
): Citations {
  const found: Citations = { cited: [], problems: [], unbound: [] };
  const quotations = new Map<Standard, Quotations>();
  for (const [document, citing] of groupBy(annotations, ({ target }) => splitTarget(target).document)) {
    const standard = standardCited(document, standards, bound);
    if (!standard) {
      found.unbound.push({ document, annotations: citing.length });
      continue;
    }
    const finder = cached(quotations, standard, () => new Quotations(standard));
    for (const annotation of citing) {
      const { fault, target, quote } = annotation;
      const quoted = fault ? { cause: fault } : finder.find(splitTarget(target).anchor, quote);
      const readings = quoted.cause === undefined ? quoted.readings : [];
      const [one, other] = readings.map(([first]) => first?.label);
      // To show a citation twice does no harm, and to bind a test twice would.
      const isAmbiguous = other !== undefined && isRule(annotation);
      const cause = isAmbiguous ? `quotes words that both ${one} and ${other} have; quote more` : quoted.cause;
      if (cause) found.problems.push(problemOf(annotation, cause));
      else
        found.cited.push({
          annotation,
          provisions: [...new Set(readings.flat())].map((each) => refTo(standard, each)),
        });
    }
  }
  found.unbound.sort((a, b) => b.annotations - a.annotations);
  return found;
}

/** A project, as far as its annotations go. */
export interface Citing {
  folder: string;
  config: ProjectConfig;
  standards: readonly Standard[];
}

export async function readCitations({ folder, config, standards }: Citing, source: Source): Promise<Citations> {
  const annotations = standards.length > 0 ? (await readAnnotations(folder, config, source)).annotations : [];
  return lookUpAnnotations(annotations, standards, config.standards);
}

/** By `refKey`. */
export function citationsByProvision({ cited }: Citations): Map<string, SourceCitation[]> {
  const citations = new Map<string, SourceCitation[]>();
  for (const {
    annotation: { file, line, type },
    provisions,
  } of cited)
    for (const provision of provisions)
      if (type) cached(citations, refKey(provision), () => []).push({ file, line, type });
  return citations;
}
