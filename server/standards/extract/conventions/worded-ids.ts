import { groupBy } from "@/server/platform/collections";
import { usedKeywords } from "@/server/standards/extract/keywords";
import { listAfter, piecesText } from "@/server/standards/extract/lists";
import { type Piece, textOf, wholeOf } from "@/server/standards/extract/statement";
import { type Unit, isProse } from "@/server/standards/extract/units";
import { CODE, isPlainlyLabel } from "@/server/standards/label-shapes";
import { matchesOf, textBefore, wordsOf } from "@/server/standards/text";
import type { Findings, Marked } from "./convention";

// [tck-id-topics-birth] The text.
// r[topics.birth] The text.

const ID = String.raw`[A-Za-z][A-Za-z\d]{0,30}(?:[-._][A-Za-z\d]{1,40}){1,24}`;
/** In brackets or before a colon, and followed by a sentence. */
const HEAD = new RegExp(
  String.raw`\[(${ID})\]:?(?=$| [^\p{Ll}(]| \p{Ll}+[\p{Lu}_\d])|^\x60?(${ID})\x60?:(?=$| )|^r\[(${ID})(?:\+\d+)?\]`,
  "gu",
);
const NUMBERED = new RegExp(`^${CODE}$`);
const ENDS_STATEMENT = /(?:^|[.,:;!?]["')]? )$/;
/** A sentence that has ended and announces nothing is whole, whatever list comes next. */
const IS_WHOLE = /^(?!.*\b(?:the following|as follows)\b).*\.$/i;

export function wordedIds(units: Unit[]): Findings {
  const found = units.flatMap((unit, index) => (isProse(unit) ? markedIn(unit, index, units) : []));
  const schemes = [...groupBy(found, formOf).values()].filter(isScheme);
  const labelled = new Set(schemes.flat());
  return { marked: found.filter((each) => labelled.has(each)) };
}

/** The ids of one scheme begin alike: with the same tag, or else with the same word. */
function formOf({ label, pieces: [first] }: Marked): string | undefined {
  return first && textOf(first).startsWith("r[") ? "r[" : wordsOf(label)[0];
}

/** A bibliography's keys have the same shape, and require nothing. */
function isScheme(found: Marked[]): boolean {
  const stating = found.filter(({ text }) => usedKeywords(text).length > 0);
  return new Set(stating.map(({ label }) => label)).size >= 2 && stating.length >= found.length / 2;
}

function headsIn({ passage: { text } }: Unit): { label: string; start: number; end: number }[] {
  return matchesOf(HEAD, text).flatMap(({ 0: whole, 1: bracketed, 2: bare, 3: tagged, index }) => {
    const label = bracketed ?? bare ?? tagged ?? "";
    // "Sec-WebSocket-Key:" names a thing.
    const isWorded = wordsOf(label).length > 2 && !NUMBERED.test(label);
    const isId = tagged !== undefined || (isWorded && (bracketed !== undefined || isPlainlyLabel(label)));
    const opens = index === 0 || (index + whole.length < text.length && ENDS_STATEMENT.test(textBefore(text, index)));
    return isId && opens ? [{ label, start: index, end: index + whole.length }] : [];
  });
}

function markedIn(unit: Unit, index: number, units: Unit[]): Marked[] {
  const { length } = unit.passage.text;
  return headsIn(unit).map(({ label, start, end }, at, heads) => {
    const own = { unit, start: end, end: heads[at + 1]?.start ?? length };
    const below = own.end === length ? continuationOf(own, index, units).map(wholeOf) : [];
    return { label, text: piecesText([own, ...below].filter(textOf)), pieces: [{ ...own, start }, ...below] };
  });
}

/** The list that a statement introduces, or the statement under an id that stands alone. */
function continuationOf(own: Piece, index: number, units: Unit[]): Unit[] {
  const next = units[index + 1];
  if (!next || (next.depth <= own.unit.depth && headsIn(next).length > 0)) return [];
  if (own.unit.quoted) return restOfQuotation(index, units);
  if (textOf(own)) return IS_WHOLE.test(textOf(own)) ? [] : listAfter(units, index, textOf(own));
  return isProse(next) ? [next, ...listAfter(units, index + 1, next.passage.text)] : [];
}

function restOfQuotation(index: number, units: Unit[]): Unit[] {
  const depth = Math.max(1, units[index]?.depth ?? 0);
  let end = index + 1;
  for (let unit = units[end]; unit && unit.depth >= depth && headsIn(unit).length === 0; unit = units[end]) end += 1;
  return units.slice(index + 1, end);
}
