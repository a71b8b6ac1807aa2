import { groupBy, stretchesOf } from "@/server/platform/collections";
import { type Box, type DrawnRow, boxOf } from "./drawn-rows";
import type { Unwrapper } from "./hyphens";
import { type Extent, type Line, type Table, leftOf, lineOf, linesOf, rightOf } from "./lines";
import { columnOf, columnsByPage } from "./table-columns";
import { ENDS_SENTENCE, OPENS_LOWER_CASE, isHeaderRow } from "./wording";

const OPENS_WITH_ID = /^(?:\p{L}+ )?[^\s(]*\d/u;
const IS_ID = /^(?:\p{L}+ )?[^\s(]*\d\S*$|^\S*\d[-.]\d/u;
/** In ems. */
const NARROW_GAP = 0.6;
const NARROW_CELL = 4;
/** How far back the rest of a split row looks for a cell that spans several rows. */
const MAX_SPAN = 30;

interface GridRow {
  page: number;
  /** The lines of each column. */
  cells: Line[][];
}

/** Sorts the boxes into columns, drops a repeated header, and mends the rows that a page break split. */
export function tableOf(boxes: DrawnRow[], unwrapper: Unwrapper, earlierHeader: string[] = []): Table {
  const drawn = boxes.map((row) => row.flatMap(narrowCellsOf) as DrawnRow);
  const columnsOn = columnsByPage(drawn);
  const textsOf = ({ cells, page }: GridRow): string[] =>
    cells.map((lines, at) => textOf(lines, columnsOn.get(page)?.[at], unwrapper));
  const all = drawn.map((row): GridRow => {
    const [{ page }] = row;
    const columns = columnsOn.get(page) ?? [];
    const placed = groupBy(row, (box) => columnOf(box, columns));
    return { page, cells: columns.map((_, at) => (placed.get(at) ?? []).flatMap(linesIn)) };
  });
  const [top = [], ...others] = all.map(textsOf);
  const [name = ""] = top;
  const seriesOf = (id: string): string => id.replace(/\d+/g, "0").slice(0, 2);
  const isId = IS_ID.test(name) && others.some(([next = ""]) => next !== name && seriesOf(next) === seriesOf(name));
  const isHeaded = others.length > 0 && isHeaderRow(top) && !isId;
  const header = isHeaded ? top : earlierHeader.length === top.length ? earlierHeader : [];
  const body = all.filter((_, index) => (others[index - 1] ?? top).join("|") !== header.join("|"));

  const names = body.flatMap(({ cells }) => cells[0]?.slice(0, 1) ?? []);
  const hasIds = names.filter(({ text }) => OPENS_WITH_ID.test(text)).length > names.length * 0.6;
  const rows: GridRow[] = [];
  body.forEach((row, index) => {
    const above = rows.slice(-MAX_SPAN);
    const spanned = above.slice(
      Math.max(
        0,
        above.findLastIndex(({ cells }) => cells[0]?.length),
      ),
    );
    const ends = row.cells.map(
      (_, at) => (spanned.findLast(({ cells }) => cells[at]?.length) ?? above.at(-1))?.cells[at],
    );
    const opensPage = index > 0 && body[index - 1]?.page !== row.page;
    if (opensPage && isRest(row, ends, hasIds, names.length < body.length * 0.7))
      row.cells.forEach((lines, at) => ends[at]?.push(...lines));
    else rows.push(row);
  });
  return { kind: "table", header, rows: rows.map(textsOf), rowPages: rows.map(({ page }) => page), page: all[0]?.page };
}

function linesIn({ pieces, page }: Box): Line[] {
  return linesOf(
    pieces.flatMap(({ runs }) => runs),
    page,
  );
}

/** "L1  L2  L3": short words that stand further apart than words do. */
function narrowCellsOf(box: Box): Box[] {
  const words = stretchesOf(box.runs, (run, word) => run.x - rightOf(word) < NARROW_GAP * run.size);
  const areCells =
    box.pieces.length === 1 &&
    words.length > 1 &&
    words.every((word) => rightOf(word) - leftOf(word) < NARROW_CELL * box.size);
  return areCells ? words.map((word) => boxOf(lineOf(word, box.page))) : [box];
}

/** Whether a page's first row is the rest of the one whose cells are `ends`. */
function isRest({ cells }: GridRow, ends: (Line[] | undefined)[], hasIds: boolean, hasSpans: boolean): boolean {
  const name = cells[0]?.[0]?.text;
  const runsOn = (at: number): boolean => {
    const end = ends[at]?.at(-1)?.text ?? "";
    return end.includes(" ") && !ENDS_SENTENCE.test(end) && OPENS_LOWER_CASE.test(cells[at]?.[0]?.text ?? "");
  };
  if (name === undefined) return !hasSpans || cells.some((_, at) => runsOn(at));
  if (/\w[-_]$/.test(ends[0]?.at(-1)?.text ?? "")) return true;
  if (!hasIds) return runsOn(0) && (ends[0]?.[0]?.text ?? "").search(OPENS_LOWER_CASE) < 0;
  const isProse = (ends[0] ?? []).some(({ text }) => text.split(" ").length > 3);
  return !OPENS_WITH_ID.test(name) && (isProse || cells.some((_, at) => runsOn(at)));
}

function textOf(lines: Line[], column: Extent | undefined, unwrapper: Unwrapper): string {
  const words: string[] = [];
  lines.forEach((line, index) => {
    const above = lines[index - 1];
    const word = words.at(-1) ?? "";
    const isFull = above !== undefined && above.right + above.size > (column?.right ?? 0);
    if (isCutName(word, line.text, isFull)) words[words.length - 1] = word + line.text;
    else words.push(line.text);
  });
  return unwrapper.join(words);
}

/** An id that is too long for its cell is cut anywhere. Ids that are listed one below the other begin alike. */
function isCutName(start: string, rest: string, isFull: boolean): boolean {
  if (!/^\[?\p{Lu}[\w.-]*$/u.test(start) || !/^[\w.-]+\]?$/.test(rest) || rest.startsWith(start.slice(0, 2)))
    return false;
  if (/[-_.]$/.test(start)) return /[\d_]/.test(start + rest) && !/\.\p{Lu}\p{Ll}/u.test(start.slice(-1) + rest);
  const isCode = /_|\p{Lu}[-.\d]/u.test(start) || (/^\p{Lu}+$/u.test(start) && /\d/.test(rest));
  return isFull && isCode && !/^\p{Lu}?\p{Ll}+$|^(?:AND|OR)$/u.test(rest);
}
