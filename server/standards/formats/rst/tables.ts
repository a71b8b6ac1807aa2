import { endOf } from "./lines";

export interface SourceCell {
  lines: string[];
  rowSpan: number;
  columnSpan: number;
}

export interface SourceTable {
  rows: SourceCell[][];
  headerRows: number;
}

export const GRID_BORDER = /^\+[-=][-=+]*\+$/;
export const SIMPLE_BORDER = /^=+(?: +=+)+$/;

export const cellOf = (lines: string[]): SourceCell => ({ lines, rowSpan: 1, columnSpan: 1 });

/** The bottom right corner of the cell whose top left corner is given. */
function cornerOf(grid: string[][], top: number, left: number): [bottom: number, right: number] | undefined {
  const isRule = (row: number, right: number): boolean =>
    /^\+[-=+]*\+$/.test(grid[row]?.slice(left, right + 1).join("") ?? "");
  const isWall = (row: number, column: number): boolean => /[|+]/.test(grid[row]?.[column] ?? "");
  for (let right = left + 1; /[-=+]/.test(grid[top]?.[right] ?? ""); right++) {
    if (grid[top]?.[right] !== "+") continue;
    for (let bottom = top + 1; isWall(bottom, right) && isWall(bottom, left); bottom++)
      if (grid[bottom]?.[right] === "+" && isRule(bottom, right)) return [bottom, right];
  }
  return undefined;
}

/** Null where the lines do not close into cells. */
export function gridTable(lines: string[]): SourceTable | null {
  const grid = lines.map((line) => Array.from(line));
  const boxes: { top: number; left: number; bottom: number; right: number }[] = [];
  /** For each column of characters, the line down to which cells cover it. */
  const covered = (grid[0] ?? []).slice(1).map(() => 0);
  for (let top = 0; top < grid.length - 1; top++)
    for (let left = 0; left < covered.length; left++) {
      if (covered[left] !== top) continue;
      const [bottom, right] = cornerOf(grid, top, left) ?? [];
      if (bottom === undefined || right === undefined) return null;
      boxes.push({ top, left, bottom, right });
      covered.fill(bottom, left, right);
    }
  const ranks = (edges: number[]): Map<number, number> =>
    new Map([...new Set(edges)].sort((a, b) => a - b).map((edge, rank) => [edge, rank]));
  const rowOf = ranks(boxes.flatMap(({ top, bottom }) => [top, bottom]));
  const columnOf = ranks(boxes.flatMap(({ left, right }) => [left, right]));
  const rows = Array.from({ length: rowOf.size - 1 }, (): SourceCell[] => []);
  for (const { top, left, bottom, right } of boxes)
    rows[rowOf.get(top) ?? 0]?.push({
      lines: grid.slice(top + 1, bottom).map((line) =>
        line
          .slice(left + 1, right)
          .join("")
          .trimEnd(),
      ),
      rowSpan: (rowOf.get(bottom) ?? 0) - (rowOf.get(top) ?? 0),
      columnSpan: (columnOf.get(right) ?? 0) - (columnOf.get(left) ?? 0),
    });
  return { rows, headerRows: rowOf.get(lines.findIndex((line) => line.startsWith("+="))) ?? 0 };
}

/** The line after a simple table, which ends at its third border or at one that a blank line follows. */
export function simpleTableEnd(lines: string[], start: number): number | null {
  // Under a cell that spans every column, a border has no gaps.
  const isBorder = (line: string): boolean =>
    SIMPLE_BORDER.test(line) || line === "=".repeat(lines[start]?.length ?? 0);
  const nextBorder = (from: number): number => endOf(lines, from + 1, (line) => !isBorder(line));
  const second = nextBorder(start);
  if (second === lines.length) return null;
  const third = lines[second + 1] ? nextBorder(second) : second;
  return (third === lines.length ? second : third) + 1;
}

export function simpleTable([border = "", ...lines]: string[]): SourceTable {
  const startsIn = (rule: string): number[] => [...rule.matchAll(/[-=]+/g)].map(({ index }) => index);
  const columns = startsIn(border);
  const found: { lines: string[]; starts: number[] }[] = [];
  let [headerRows, isOpen] = [0, false];
  for (const line of lines) {
    const row = found.at(-1);
    const isRule = /^(?:=[= ]*|--[- ]*)$/.test(line);
    if (isRule && row) row.starts = startsIn(line);
    if (isRule) headerRows ||= line.startsWith("=") && row ? found.length : 0;
    // A line with nothing in the first column carries the row on.
    else if (row && isOpen && !line.slice(0, columns[1]).trim()) row.lines.push(line);
    else if (line) found.push({ lines: [line], starts: columns });
    if (line) isOpen = !isRule;
  }
  const rows = found.map(({ lines: own, starts }) =>
    starts.map((start, at) => ({
      ...cellOf(own.map((line) => line.slice(start, starts[at + 1]).trimEnd())),
      columnSpan: columns.filter((column) => column >= start && column < (starts[at + 1] ?? Infinity)).length || 1,
    })),
  );
  return { rows, headerRows: headerRows < rows.length ? headerRows : 0 };
}

/** The items of a bulleted list, each without its bullet. */
function itemsOf(lines: string[]): string[][] {
  const items: string[][] = [];
  const indent = lines.find(Boolean)?.search(/\S/) ?? 0;
  for (const line of lines) {
    if (/^[-*+](?: |$)/.test(line.slice(indent)) && !line.slice(0, indent).trim())
      items.push([line.replace(/[-*+]/, " ").trimEnd()]);
    else items.at(-1)?.push(line);
  }
  return items;
}

export function listTable(lines: string[], headerRows: number): SourceTable {
  const span = (cell: string[], role: string): number =>
    1 + Number(new RegExp(`:${role}:\`(\\d+)\``).exec(cell[0] ?? "")?.[1] ?? 0);
  const rows = itemsOf(lines).map((row) =>
    itemsOf(row).map((cell) => ({
      lines: cell.map((line) => line.replace(/:[cr]span:`\d+` */g, "")),
      rowSpan: span(cell, "rspan"),
      columnSpan: span(cell, "cspan"),
    })),
  );
  return { rows, headerRows };
}
