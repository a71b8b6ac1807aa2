import { type Span, matchesOf, textBefore } from "@/server/standards/text";

const STOP = /[.!?]["'”’)\]_*]{0,3} (?=\S)/g;
const ABBREVIATION =
  /(?:\b(?:e\.g|i\.e|cf|vs|viz|approx|resp|incl|et al|[Ss]ecs?|[Ff]igs?|[Ee]q|No|[Vv]ol|Dr|Mrs?|Ms|pp)|\b[A-Z]\.[A-Z]|(?:^|[\s/])\.{0,2})$/;
const ENCLOSED = /`[^`]{1,200}`|(?<=[^.!?] )\([^()]{1,400}\)/g;

export function sentencesOf(text: string, { start, end }: Span = { start: 0, end: text.length }): Span[] {
  const part = text.slice(start, end);
  const masked = part.replace(ENCLOSED, (enclosed) => enclosed.replace(/[.!?](?!\)$)/g, "_"));
  const sentences: Span[] = [];
  let from = Math.max(0, part.search(/\S/));
  for (const stop of matchesOf(STOP, masked)) {
    const next = stop.index + stop[0].length;
    if (ABBREVIATION.test(textBefore(part, stop.index)) || continuesSentence(part.slice(next, next + 40))) continue;
    sentences.push({ start: start + from, end: start + next - 1 });
    from = next;
  }
  const last = part.trimEnd().length;
  return from < last ? [...sentences, { start: start + from, end: start + last }] : sentences;
}

/** A lower-case word goes on with the sentence, unless it is an identifier, which keeps its case anywhere. */
function continuesSentence(next: string): boolean {
  return /^\(?\p{Ll}/u.test(next) && !/^\p{Ll}+[_\p{Lu}\d]/u.test(next);
}
