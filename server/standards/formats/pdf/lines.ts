import type { TableBlock } from "@/server/standards/formats/blocks";
import { squeeze } from "@/server/standards/text";

export interface Cell {
  text: string;
  x: number;
  right: number;
}

/** Text in one font. Lengths are in points, and `y` is the baseline's distance from the top. */
export interface Run extends Cell {
  y: number;
  size: number;
  font: string;
  monospace: boolean;
  /** Its place in the order in which the page is drawn. */
  order: number;
}

export interface Line extends Cell {
  page: number;
  y: number;
  size: number;
  runs: Run[];
}

export interface Page {
  number: number;
  height: number;
  lines: Line[];
  /** Text at an angle to the rest: a watermark, a stamp, a label in a figure. */
  turned: Line[];
}

/** One column of a page, or a stretch of the page that has no columns. */
export interface Column {
  left: number;
  right: number;
  turned?: boolean;
}

export interface PlacedLine extends Line {
  column: Column;
  /** A table that has been read already, and for which this line stands. */
  table?: Table;
}

export type Table = Omit<TableBlock, "depth">;
export type Extent = Pick<Cell, "x" | "right">;

/** In ems. A raised or lowered letter is nearer than this to its line. */
export const SAME_BASELINE = 0.6;
const WORD_GAP = 0.13;
const SOFT_HYPHEN = "\u00ad";

export function linesOf(runs: Run[], page: number): Line[] {
  const rows: Run[][] = [];
  let anchor: Run | undefined;
  for (const run of runs.toSorted((a, b) => a.y - b.y)) {
    if (anchor && run.y - anchor.y <= SAME_BASELINE * Math.min(run.size, anchor.size)) {
      rows.at(-1)?.push(run);
      if (run.size > anchor.size) anchor = run;
    } else {
      rows.push([run]);
      anchor = run;
    }
  }
  return rows.map((row) => lineOf(row, page));
}

export function lineOf(unordered: Run[], page: number): Line {
  const runs = unordered.sort((a, b) => a.x - b.x).filter((run, index, all) => !overprints(run, all[index - 1]));
  const { y, size } = runs.reduce((longest, run) => (run.text.length > longest.text.length ? run : longest));
  return { ...cellOf(runs), page, y, size, runs };
}

export function cellOf(runs: Run[]): Cell {
  let text = "";
  let right = -Infinity;
  for (const run of runs) {
    text += run.x - right > WORD_GAP * run.size ? ` ${run.text}` : run.text;
    right = Math.max(right, run.right);
  }
  return { text: squeeze(text) + (text.endsWith(SOFT_HYPHEN) ? SOFT_HYPHEN : ""), x: runs[0]?.x ?? 0, right };
}

/** Some producers make bold type by drawing the same text several times. */
function overprints(run: Run, before: Run | undefined): boolean {
  return before?.text === run.text && run.x - before.x < 0.1 * run.size;
}

/** The lines with their spacing kept, on a grid of characters that begins at `left`. */
export function onGrid({ runs }: Line, left: number, pitch: number): string {
  const columnOf = (run: Run): number => Math.min(500, Math.round((run.x - left) / pitch));
  return runs.reduce((text, run) => text.padEnd(columnOf(run)) + run.text, "");
}

export function overlap(a: Extent, b: Extent): boolean {
  return a.x < b.right && b.x < a.right;
}

export function leftOf(cells: Extent[]): number {
  return cells.reduce((least, { x }) => Math.min(least, x), Infinity);
}

export function rightOf(cells: Extent[]): number {
  return cells.reduce((most, { right }) => Math.max(most, right), -Infinity);
}

export function commonest<Item, Value>(
  items: Item[],
  valueOf: (item: Item) => Value,
  weightOf: (item: Item) => number = () => 1,
): Value | undefined {
  const weights = new Map<Value, number>();
  for (const item of items) {
    const value = valueOf(item);
    weights.set(value, (weights.get(value) ?? 0) + weightOf(item));
  }
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}
