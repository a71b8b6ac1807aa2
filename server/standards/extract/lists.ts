import { squeeze } from "@/server/standards/text";
import { type Piece, textOf, wholeOf } from "./statement";
import { type Unit, isProse } from "./units";

const ANNOUNCES_LIST = /\b(?:following|as follows|these (?:steps|rules|conditions)|below)\b/i;

/** The units that complete the sentence which ends `units[index]`: a list, a table, or displayed text. */
export function listAfter(units: Unit[], index: number, sentence: string): Unit[] {
  const lead = units[index];
  const first = units[index + 1];
  if (!lead || !first || first.passage.kind === "heading") return [];
  const colon = sentence.endsWith(":");
  const nested = first.depth > lead.depth;
  const opensList = nested && first.passage.kind === "item";
  if (!colon && !(opensList && (!/[.!?]["')]?$/.test(sentence) || ANNOUNCES_LIST.test(sentence)))) return [];

  const belongs = (unit: Unit): boolean => {
    if (unit.passage.kind === "heading") return false;
    if (first.row) return unit.row?.table === first.row.table;
    return unit.depth > lead.depth;
  };
  let end = index + 1;
  for (let unit = units[end]; unit && belongs(unit); unit = units[end]) end += 1;
  const displayed =
    end === index + 1 &&
    first.passage.kind !== "item" &&
    first.depth >= lead.depth &&
    !first.passage.text.endsWith(":");
  return displayed ? [first] : units.slice(index + 1, end);
}

export function listText(list: Unit[]): string {
  return piecesText(list.map(wholeOf));
}

export function piecesText(pieces: Piece[]): string {
  return pieces
    .map((piece, index) => {
      const { unit, start } = piece;
      const text = squeeze(textOf(piece));
      const next = pieces[index + 1]?.unit;
      const opensEntry = next && next !== unit && (next.passage.kind === "item" || next.row);
      const unpunctuated = opensEntry && !/(?:[.,;:!?]|\b(?:and|or))$/.test(text);
      return `${unit.marker && start === 0 && isProse(unit) ? `${unit.marker} ` : ""}${text}${unpunctuated ? ";" : ""}`;
    })
    .join(" ");
}
