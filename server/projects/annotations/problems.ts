import { uniqueBy } from "@/server/platform/collections";
import { plural } from "@/server/platform/words";
import type { AnnotationPlace, Bindings } from "../config/bindings";
import type { Citations } from "./citations";

const MAX_NOTES = 10;

export interface ListedProblem extends AnnotationPlace {
  message: string;
  /** It was meant to bind a test or to record a deviation, and so holds back a verdict on the whole standard. */
  blocking: boolean;
}

/** Those that block come first, each kind in the order of the source. */
export function listProblems({ problems }: Citations, bindings: Bindings): ListedProblem[] {
  const blocking = bindings.problems.flatMap(({ annotation, message }) =>
    annotation ? { ...annotation, message, blocking: true } : [],
  );
  const others = problems.map(({ file, line, message }) => ({ file, line, message, blocking: false }));
  return uniqueBy([...blocking, ...others], ({ message }) => message).sort(
    (a, b) => Number(b.blocking) - Number(a.blocking) || a.file.localeCompare(b.file) || a.line - b.line,
  );
}

export function notesOnAnnotations({
  citations,
  bindings,
}: {
  citations: Citations | null;
  bindings: Bindings;
}): string[] {
  const messages = citations ? listProblems(citations, bindings).map(({ message }) => message) : [];
  const more = messages.length - MAX_NOTES;
  return more > 0
    ? [...messages.slice(0, MAX_NOTES), `"onus matrix" lists ${plural(more, "more problem")} with annotations.`]
    : messages;
}
