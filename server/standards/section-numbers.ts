import { wordsOf } from "./text";

const APPENDIX = /^(?:appendix|annex)\s+((?:[A-Z]|\d{1,2}|[IVX]{2,4})(?:\.\d{1,4}){0,9})(?![\p{L}\d])/iu;
const NUMBERED =
  /^(?:(?:section|chapter|clause|part|§)\s?)?(\d{1,3}(?:\.\d{1,4}){0,9}(?:\.?[a-z](?=[.)]?\s))?)(?=[.:)]?(?:\s|$)|\.\p{L})/iu;
const LETTERED =
  /^([A-Z](?:\.\d{1,4}){1,9}(?=\.?(?:\s|$)|\.\p{L})|[A-Z](?=\.\s)|[A-Z]\d{1,2}(?:\.\d{1,4}){0,9}(?=:? \p{Lu}))/u;
const DATE = /^\d{1,2} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? \d{4}$/;
const MAX_SLUG_WORDS = 6;

export function splitHeading(heading: string): { number: string | null; title: string } {
  const appendix = APPENDIX.exec(heading);
  const match = appendix ?? NUMBERED.exec(heading) ?? LETTERED.exec(heading);
  if (!match?.[1] || DATE.test(heading)) return { number: null, title: heading };
  const title = heading.slice(match[0].length).replace(/^[\s.:)\p{Pd}]+/u, "");
  return { number: appendix ? appendixNumber(match[1]) : match[1], title };
}

/** Appendix 1 is not section 1. */
export function appendixNumber(printed: string): string {
  return /^\d/.test(printed) ? `appendix-${printed}` : printed.toUpperCase();
}

/** Stands in for the number of an unnumbered heading, and survives the insertion of other headings. */
export function slugOf(title: string): string {
  return wordsOf(title.replace(/['’]/g, "")).slice(0, MAX_SLUG_WORDS).join("-").slice(0, 80) || "untitled";
}
