import { InputError } from "@/server/platform/errors";

export interface Cell {
  text: string;
  rowSpan: number;
  columnSpan: number;
}

const MAX_CELLS = 5_000_000;
const MAX_REPEATED_CHARACTERS = 50_000_000;

/** Spans let a few bytes describe a vast table. */
export function checkTableSize(cells: number, repeatedCharacters: number, fileName: string): void {
  if (cells > MAX_CELLS)
    throw new InputError(`${fileName} has a table of more than the limit of ${MAX_CELLS / 1e6} million cells.`);
  if (repeatedCharacters > MAX_REPEATED_CHARACTERS)
    throw new InputError(
      `${fileName} has a table whose cells repeat more than the limit of ${MAX_REPEATED_CHARACTERS / 1e6} million characters.`,
    );
}

/**
 * Each row can be read alone: a cell is repeated in the rows that it spans, and a heading over its columns.
 * `markedRows` counts the rows that the document marks as the header.
 */
export function gridOf(cells: Cell[][], markedRows: number, fileName: string): { header: string[]; rows: string[][] } {
  const headerRows = markedRows > 0 ? markedRows : Number(cells.length > 1 && looksLikeHeader(cells[0]));
  const grid = cells.map((): (string | undefined)[] => []);
  let [size, repeated] = [0, 0];
  cells.forEach((row, top) => {
    let left = 0;
    for (const { text, rowSpan, columnSpan } of row) {
      while (grid[top]?.[left] !== undefined) left += 1;
      const spanned = grid.slice(top, top + rowSpan);
      size += spanned.length * columnSpan;
      repeated += text.length * (spanned.length * (top < headerRows ? columnSpan : 1) - 1);
      checkTableSize(size, repeated, fileName);
      for (const line of spanned)
        for (let at = 0; at < columnSpan; at++) line[left + at] = at === 0 || top < headerRows ? text : "";
      left += columnSpan;
    }
  });
  const lines = grid.map((line) => Array.from(line, (text) => text ?? ""));
  const head = lines.slice(0, headerRows);
  const width = head.reduce((most, line) => Math.max(most, line.length), 0);
  const header = Array.from({ length: width }, (_, at) =>
    [...new Set(head.map((line) => line[at]).filter(Boolean))].join(" "),
  );
  return { header, rows: lines.slice(headerRows) };
}

export function spanOf(written: string | undefined): number {
  return Math.max(1, Number.parseInt(written ?? "", 10) || 1);
}

/** For a table that marks no header: its first row is one if it holds only names. */
function looksLikeHeader(row: Cell[] | undefined): boolean {
  const isName = ({ text }: Cell): boolean => text.split(" ").length <= 4 && !/\d|[.:]$(?<!(?:no|ref)\.)/i.test(text);
  return row !== undefined && row.length > 1 && row.every(isName);
}
