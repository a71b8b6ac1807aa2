import type { IncludedFiles } from "@/server/standards/bundle/included-files";
import type { Edition } from "@/server/standards/edition";

interface Placed {
  page?: number;
  /** Compared only with that of other blocks: a list is deeper than the text that introduces it. */
  depth: number;
}

interface Written extends Placed {
  /** With white space squeezed, except in code. */
  text: string;
  /** The offsets in `text` at which a new page begins. */
  pageStarts?: number[];
}

export interface HeadingBlock extends Written {
  kind: "heading";
  level: number;
}

export interface ProseBlock extends Written {
  kind: "paragraph" | "item";
  /** An item's printed number or letter: "2.", "(a)". */
  marker?: string;
  quoted?: boolean;
  /** Why it requires nothing. */
  aside?: string;
}

export interface CodeBlock extends Written {
  kind: "code";
}

export interface TableBlock extends Placed {
  kind: "table";
  /** Empty when the table has none. */
  header: string[];
  rows: string[][];
  /** Every row is a requirement: its id (which may be empty), its text, and then anything else. */
  isList?: boolean;
  /** The page on which each row begins. */
  rowPages?: number[];
  /** For each row, why it requires nothing, or null. */
  rowAsides?: (string | null)[];
}

/** Layout only. A reader leaves section numbers and labels in the text, for the extractor to interpret. */
export type Block = HeadingBlock | ProseBlock | CodeBlock | TableBlock;

export interface Reading {
  /** Where the content tells more than the extension does. */
  format?: string;
  title?: string;
  designation?: string;
  blocks: Block[];
  /** What the reader could not read. */
  warnings?: string[];
}

/** The headings of a requirement list's columns, where the user had to name them. */
export interface ColumnNames {
  text?: string;
  id?: string;
}

export interface ReadOptions {
  columns?: ColumnNames;
  /** An earlier release may have stored a file that is not what its name says, and it must still open. */
  isStored?: boolean;
  /** The share of the file read so far, from 0 to 1. A quick reader need not call it. */
  onProgress?: (fraction: number) => void;
}

export interface ReaderOptions extends ReadOptions {
  edition: Edition;
  /** In a standard of several files, all of them. */
  included?: IncludedFiles;
}

export type Reader = (bytes: Uint8Array, fileName: string, options: ReaderOptions) => Reading | Promise<Reading>;
