import type { Mention } from "@/server/standards/document";
import type { Span } from "@/server/standards/text";
import type { Unit } from "./units";

export interface Piece extends Span {
  unit: Unit;
}

/** A provision before it has a force and an identity. */
export interface Statement {
  label: string | null;
  role: string | null;
  text: string;
  /** The statement proper: `text` without the list that it introduces, or the other cells of its row. */
  head: string;
  /** The words whose keywords give the force. */
  operative: string;
  pieces: Piece[];
  table: number | null;
  /** Other names that the document prints for it. */
  aliases?: string[];
  /** What the document lists beside the text as its sources. */
  references?: Mention[];
}

export function wholeOf(unit: Unit): Piece {
  return { unit, start: 0, end: unit.passage.text.length };
}

export function textOf({ unit, start, end }: Piece): string {
  return unit.passage.text.slice(start, end).trim();
}
