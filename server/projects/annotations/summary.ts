import { refKey } from "@/server/standards/provision-ref";
import type { Bindings } from "../config/bindings";
import { heedsAnnotations, type ProjectConfig } from "../config/config";
import { annotationTypeSchema, type AnnotationType } from "./annotation";
import type { Citations } from "./citations";
import { listProblems, type ListedProblem } from "./problems";

export interface AnnotationSummary extends Pick<Citations, "unbound"> {
  /** Whether they bind tests and record deviations, beside showing where. */
  areRules: boolean;
  /** Of those that quote a provision. */
  counts: { type: AnnotationType; annotations: number; provisions: number }[];
  problems: ListedProblem[];
}

export function summaryOf(
  citations: Citations,
  { config, bindings }: { config: ProjectConfig; bindings: Bindings },
): AnnotationSummary {
  const counts = annotationTypeSchema.options.map((type) => {
    const own = citations.cited.filter(
      ({ annotation, provisions }) => annotation.type === type && provisions.length > 0,
    );
    return {
      type,
      annotations: own.length,
      provisions: new Set(own.flatMap((each) => each.provisions).map(refKey)).size,
    };
  });
  const problems = listProblems(citations, bindings);
  return { areRules: heedsAnnotations(config), counts, problems, unbound: citations.unbound };
}
