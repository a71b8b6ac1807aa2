import type { Piece } from "@/server/standards/extract/statement";
import type { Unit } from "@/server/standards/extract/units";

/** A requirement that its publisher has marked out. */
export interface Marked {
  label: string;
  /** "Requirement", "Permission" and so on, where the document says which it is. */
  role?: string | null;
  aliases?: string[];
  title?: string;
  text: string;
  /** The ids that it lists as its sources. */
  cites?: string[];
  /** All that belongs to it, its label and markup included. */
  pieces: Piece[];
}

export interface Findings {
  marked: Marked[];
  /** Rows that only speak of requirements, each with the reason. */
  asides?: [Unit, string][];
}

/** Reads a whole document, and finds nothing in one that does not follow it. */
export type Convention = (units: Unit[]) => Findings;
