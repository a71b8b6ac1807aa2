import { stretchesOf } from "@/server/platform/collections";
import type { Unwrapper } from "./hyphens";
import { type Cell, type Extent, type PlacedLine, type Table, cellOf, overlap } from "./lines";
import { hangs, piecesOf } from "./pieces";
import { columnOf } from "./table-columns";
import type { Typography } from "./typography";
import { ENDS_SENTENCE, OPENS_LOWER_CASE, isHeaderRow } from "./wording";

/** In ems. */
const MAX_ROW_GAP = 4.5;

interface TableLine {
  line: PlacedLine;
  cells: Cell[];
}

/** Finds a table by the gutters that its lines leave free. Its rules are drawings, and are not seen. */
export class TableFinder {
  constructor(
    private readonly lines: PlacedLine[],
    private readonly typography: Typography,
    private readonly unwrapper: Unwrapper,
    private readonly isHeading: (line: PlacedLine) => boolean,
  ) {}

  at(start: number): { table: Table; end: number } | undefined {
    const first = this.lines[start];
    if (first?.table) return { table: first.table, end: start + 1 };
    if (!first || first.runs.length < 2) return undefined;
    const opening = cellsOf(first, []);
    if (opening.length < 2 || hangs(opening)) return undefined;

    const taken: TableLine[] = [{ line: first, cells: opening }];
    let columns = widened([], opening);
    let aligned = 1;
    for (
      let above = first, line = this.lines[start + 1];
      line && !line.table;
      line = this.lines[start + taken.length]
    ) {
      const cells = cellsOf(line, columns);
      const fitting = cells.filter((cell) => columns.filter((column) => overlap(cell, column)).length < 2);
      const spans = fitting.length < cells.length;
      if (spans && (aligned < 2 || cells.length < 2 || fitting.length === 0)) break;
      if (!this.goesOn(above, line, cells, columns)) break;
      if (cells.length > 1) aligned += 1;
      else if (aligned < 2 && taken.length > 40) break;
      columns = widened(columns, fitting);
      taken.push({ line, cells });
      above = line;
    }
    return aligned < 2 ? undefined : { table: this.tableOf(taken, columns), end: start + taken.length };
  }

  private goesOn(above: PlacedLine, line: PlacedLine, cells: Cell[], [firstColumn]: Extent[]): boolean {
    const gap = above.column === line.column ? (line.y - above.y) / line.size : undefined;
    if ((gap ?? 0) > MAX_ROW_GAP || line.column.turned || (cells.length < 3 && this.isHeading(line))) return false;
    if (cells.length > 1 || line.x > (firstColumn?.right ?? 0)) return true;
    return gap !== undefined && gap < this.typography.leading * 1.2;
  }

  private tableOf(taken: TableLine[], columns: Extent[]): Table {
    const groups = this.rowsOf(taken, (cell) => columnOf(cell, columns) === 0);
    const rows = groups.map((group) => {
      const parts = columns.map((): string[] => []);
      for (const { cells } of group) for (const cell of cells) parts[columnOf(cell, columns)]?.push(cell.text);
      return { cells: parts.map((part) => this.unwrapper.join(part)), page: group[0]?.line.page ?? 0 };
    });
    const top = rows[0]?.cells ?? [];
    const header = rows.length > 1 && isHeaderRow(top) ? top : [];
    // A table that runs over a page break prints its header again.
    const body = rows.filter(({ cells }) => cells.join("|") !== header.join("|"));
    return {
      kind: "table",
      header,
      rows: body.map(({ cells }) => cells),
      rowPages: body.map(({ page }) => page),
      page: rows[0]?.page,
    };
  }

  /** Padding sets rows apart. Where there is none, a row begins with an entry in the first column. */
  private rowsOf(taken: TableLine[], isFirst: (cell: Cell) => boolean): TableLine[][] {
    const isNamed = (some: TableLine[]): boolean => some.some(({ cells }) => cells.some(isFirst));
    const heading = taken[0]?.line.text;
    const unrepeated = taken.filter(({ line }, index) => index === 0 || line.text !== heading);
    const bands = stretchesOf(unrepeated, (each, band) => {
      const { line, cells } = each;
      const above = band.at(-1)?.line;
      const padded = above?.column !== line.column || line.y - above.y > this.typography.leading * 1.15 * line.size;
      const wraps = cells.some(({ text }) => OPENS_LOWER_CASE.test(text)) && !/\d/.test(cells[0]?.text ?? "");
      const opens = cells.length > 1 && isNamed([each]) && isNamed(band);
      return !padded && !(opens && (!wraps || ENDS_SENTENCE.test(above.text)));
    });

    const rows: TableLine[][] = [];
    for (const band of bands) {
      const row = rows.at(-1);
      const continues =
        !isNamed(band) && band.every(({ cells }) => cells.length === 1 || OPENS_LOWER_CASE.test(cells[0]?.text ?? ""));
      if (row && continues && rows.length + Number(/\d/.test(heading ?? "")) > 1)
        for (const each of band) row.push(each);
      else rows.push(band);
    }
    return rows;
  }
}

function cellsOf({ runs }: PlacedLine, columns: Extent[]): Cell[] {
  return piecesOf(runs, columns).map(cellOf);
}

function widened(columns: Extent[], cells: Cell[]): Extent[] {
  const merged: Extent[] = [];
  for (const { x, right } of [...columns, ...cells].sort((a, b) => a.x - b.x)) {
    const last = merged.at(-1);
    if (last && x < last.right) last.right = Math.max(last.right, right);
    else merged.push({ x, right });
  }
  return merged;
}
