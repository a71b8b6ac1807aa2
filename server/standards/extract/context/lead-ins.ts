import { LONGEST, cut, firstSentence, isSentence, sentencesBefore } from "./cuttings";
import type { Nested, Spot } from "./nesting";

const MOST_STEPS = 6;
const OPENS_WITH_NAME = /^(?:`|"[^"]{1,40}"|[^.,:]{1,50}(?::| [-–—] )|\S+ \()/;
const CAPTION = /^(?:figure|table|example|note)\b/i;
const LEADS_IN = /(?<![.!?]["')]?)$|\b(?:following|follows|below)\b/;

function isTerm({ passage: { kind, text } }: Nested): boolean {
  return kind !== "row" && text.length <= LONGEST.name && !/[.!?,;]["')]?$/.test(text) && !CAPTION.test(text);
}

/** An item such as "`rate` - the flow" defines one of several things, of which only its place tells the kind. */
export function isEntry({ passage: { kind, text } }: Nested): boolean {
  return kind === "item" && OPENS_WITH_NAME.test(text);
}

/** A line that stands over a paragraph as a heading would. Only a name in code is trusted further than one paragraph. */
function runInHeading({ passage, sibling, previous }: Nested): string[] {
  if (passage.kind !== "paragraph") return [];
  for (let at = sibling, step = 0; at?.passage.kind === "paragraph" && step < MOST_STEPS; at = at.sibling, step++) {
    const { text } = at.passage;
    if (!isTerm(at) || at.followsColon || /:(?: |$)/.test(text)) continue;
    return at === previous || /^`[^`]+`$/.test(text) ? [text] : [];
  }
  return [];
}

/** The terms, items and lead-ins that a sentence stands under, outermost first. */
export function leadInsOf(spot: Spot): string[] {
  const found: string[] = [];
  if (spot.passage.kind === "item" && spot.start > 0) {
    const opening = firstSentence(spot.passage.text.slice(0, spot.start));
    if (isEntry(spot) || isSentence(opening)) found.push(cut(opening, LONGEST.name));
  }
  let inner: Nested = spot;
  for (let level = 0; inner.above && level < MOST_STEPS; level++) {
    const outer = inner.above;
    const { kind, text } = outer.passage;
    const [last = ""] = outer.depth < inner.depth ? sentencesBefore(text) : [];
    const leadsIn = last !== "" && LEADS_IN.test(last) && !CAPTION.test(last);
    // Further out, a lead-in adds length and little else.
    if (leadsIn && (isTerm(outer) || found.length < 2)) found.push(cut(last, LONGEST.sentence));
    const opening = firstSentence(text);
    if (kind === "item" && (opening !== last || !leadsIn)) found.push(cut(opening, LONGEST.name));
    inner = outer;
  }
  return found.length > 0 ? found.reverse() : runInHeading(spot);
}
