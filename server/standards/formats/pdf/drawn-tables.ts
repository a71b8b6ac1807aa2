import { groupBy } from "@/server/platform/collections";
import { type DrawnRow, beginsLike, bottomOf, drawnRowsOf, topOf } from "./drawn-rows";
import { tableOf } from "./grid";
import type { Unwrapper } from "./hyphens";
import { type PlacedLine, type Run, type Table, leftOf, lineOf, overlap, rightOf } from "./lines";
import { hangs } from "./pieces";
import { rowsInStep } from "./rows-in-step";
import type { Typography } from "./typography";
import { OPENS_LOWER_CASE } from "./wording";

/** A first cell with more lines than this may be a column of the page. */
const MAX_CELL_LINES = 7;
/** The share of its rows in which a table may have text that is drawn elsewhere, such as a watermark. */
const MAX_MIXED = 0.2;

/** The lines, with one standing for each table that the order of drawing shows. The same list if there is none. */
export function withDrawnTables(lines: PlacedLine[], typography: Typography, unwrapper: Unwrapper): PlacedLine[] {
  const pages = groupBy(
    lines.filter(({ column }) => !column.turned),
    ({ page }) => page,
  );
  const rows = [...pages].flatMap(([page, some]) => drawnRowsOf(some, page));

  const tables = new Map<Run, Table>();
  let before: { rows: DrawnRow[]; header: string[] } | undefined;
  for (const stretch of rowsInStep(rows, typography)) {
    // A note or a subheading across the whole width interrupts a table, which then goes on without a header.
    const header = before && resumes(stretch, before.rows) ? before.header : undefined;
    const start = header?.length ? 0 : stretch.findIndex((row) => !hangs(row));
    const own = stretch.slice(start);
    if (start < 0 || !(header ?? isTable(own, typography)) || isDrawnByLine(own, typography)) continue;
    const runs = new Set(own.flat().flatMap(({ pieces }) => pieces.flatMap((piece) => piece.runs)));
    if (own.filter((row) => hasIntruder(row, runs, pages.get(row[0].page))).length > own.length * MAX_MIXED) continue;
    const table = tableOf(own, unwrapper, header);
    for (const run of runs) tables.set(run, table);
    before = { rows: own, header: table.header };
  }
  if (tables.size === 0) return lines;

  const placed = new Set<Table>();
  return lines.flatMap((line) => {
    const rest = line.runs.filter((run) => !tables.has(run));
    if (rest.length === line.runs.length) return [line];
    const begun = [...new Set(line.runs.flatMap((run) => tables.get(run) ?? []))].filter((table) => !placed.has(table));
    for (const table of begun) placed.add(table);
    const others = rest.length > 0 ? [{ ...lineOf(rest, line.page), column: line.column }] : [];
    return [...begun.map((table) => ({ ...line, table })), ...others];
  });
}

/** Two rows, neither of which is code or could be the columns of a page. */
function isTable(rows: DrawnRow[], typography: Typography): boolean {
  const full = rows.filter((row) => row.length > 1 && !row.every((box) => typography.isCode(box)));
  const isLow = (row: DrawnRow): boolean => row[0].pieces.length <= MAX_CELL_LINES;
  return full.some((row, index) => {
    const next = full[index + 1];
    if (!next || !isLow(row)) return false;
    return row.length > 2 ? isLow(next) || next.length === row.length : isLow(next) && next[0].page === row[0].page;
  });
}

/** Other text inside a row shows that the page is not drawn in the order in which it is read. */
function hasIntruder(row: DrawnRow, own: Set<Run>, lines: PlacedLine[] = []): boolean {
  const [top, bottom, width] = [topOf(row), bottomOf(row), { x: leftOf(row), right: rightOf(row) }];
  return lines.some(
    ({ y, runs }) => y > top - 1 && y < bottom + 1 && runs.some((run) => !own.has(run) && overlap(run, width)),
  );
}

function resumes([first]: DrawnRow[], before: DrawnRow[]): boolean {
  const last = before.findLast((row) => row.length === first?.length);
  if (!first || !last || first[0].page > (before.at(-1)?.[0].page ?? 0) + 1) return false;
  return first.every((box, at) => overlap(box, last[at] ?? box)) && first.slice(1).some((box) => beginsLike(box, last));
}

/** Then a wrapped cell comes as several rows, and only the gutters can tell. */
function isDrawnByLine(rows: DrawnRow[], typography: Typography): boolean {
  if (rows.some((row) => row.slice(0, -1).some((box) => box.bottom > box.y + box.size / 2))) return false;
  return rows.some((row, index) => {
    const above = rows[index - 1];
    if (above?.[0].page !== row[0].page) return false;
    const isTight = topOf(row) - bottomOf(above) < typography.leading * 1.1 * row[0].size;
    return isTight && (row.length !== above.length || row.some(({ text }) => OPENS_LOWER_CASE.test(text)));
  });
}
