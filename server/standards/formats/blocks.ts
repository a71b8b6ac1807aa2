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
}

export interface CodeBlock extends Written {
  kind: "code";
}

export interface TableBlock extends Placed {
  kind: "table";
  /** Empty when the table has none. */
  header: string[];
  rows: string[][];
  /** The page on which each row begins. */
  rowPages?: number[];
}

/** Layout only. A reader leaves section numbers and labels in the text, for the extractor to interpret. */
export type Block = HeadingBlock | ProseBlock | CodeBlock | TableBlock;

export interface Reading {
  title?: string;
  designation?: string;
  blocks: Block[];
  /** What the reader could not read. */
  warnings?: string[];
}

export interface ReadOptions {
  /** The share of the file read so far, from 0 to 1. A quick reader need not call it. */
  onProgress?: (fraction: number) => void;
}

export type Reader = (bytes: Uint8Array, fileName: string, options?: ReadOptions) => Reading | Promise<Reading>;
