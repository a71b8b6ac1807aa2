import { splitHeading } from "@/server/standards/section-numbers";
import { type Box, type DrawnRow, MAX_PARAGRAPH_GAP, beginsLike, bottomOf, joined, topOf } from "./drawn-rows";
import { type Extent, leftOf, overlap } from "./lines";
import { hangs } from "./pieces";
import type { Typography } from "./typography";
import { CAPTION, OPENS_LOWER_CASE, STATES } from "./wording";

/** In ems. */
const MAX_ROW_GAP = 7;
const MAX_LINE_GAP = 2;
const MAX_INDENT = 4;
/** How many of the rows above it a row is compared with. */
const RECENT = 6;
const CONTINUED = /\b(?:continue[ds]|cont['’]?d|cont\.|concluded)\W*(?:(?:on|from) (?:the )?\w+ page\W*)?$|^[△▽]$/i;

/** The stretches of rows that follow one another, from page to page, with their gutters in the same places. */
export function rowsInStep(rows: DrawnRow[], typography: Typography): DrawnRow[][] {
  const stretches: DrawnRow[][] = [];
  let open: DrawnRow[] = [];
  let model: DrawnRow[] = [];
  for (const row of rows) {
    const above = open.at(-1);
    const isTitle = isHeading(row, model, typography);
    const isNear = !isTitle && comesNext(row, open);
    if (isNear && row.length > 1 && model.some((other) => isInStep(row, other))) {
      open.push(row);
      model = [...model.slice(0, 2), ...model.slice(2).slice(-RECENT), row];
    } else if (isNear && above && keepsToColumn(joined(row), open, model)) {
      if (goesOn(row[0], open)) above[0] = joined([above[0], ...row]);
      else open.push([joined(row)]);
    } else if (isTitle || !above || !isAside(row, above)) {
      open = row.length > 1 && !isTitle ? [row] : [];
      model = [...open];
      if (open.length > 0) stretches.push(open);
    }
  }
  return stretches;
}

function comesNext(row: DrawnRow, open: DrawnRow[]): boolean {
  const [{ page, size }] = row;
  const last = open.at(-1);
  if (last?.[0].page !== page) return last?.[0].page === page - 1;
  const above = open.slice(-RECENT).filter(([box]) => box.page === page);
  return topOf(row) >= topOf(last) && topOf(row) - bottomOf(above.flat()) < MAX_ROW_GAP * size;
}

function isInStep(row: DrawnRow, other: DrawnRow): boolean {
  const shift = row[0].x - other[0].x;
  const isShifted = (box: Box, at: number): boolean => Math.abs(box.x - shift - (other[at]?.x ?? -Infinity)) < 0.5;
  // Facing pages may have different margins.
  if (row[0].page !== other[0].page && row.every(isShifted)) return true;
  // A numbered paragraph below the table may happen to have its gap in the right place.
  if (hangs(row) && !row.slice(1).every((box) => beginsLike(box, other)) && other.length !== 2) return false;
  const [few = [], many = []] = [guttersOf(row), guttersOf(other)].sort((a, b) => a.length - b.length);
  const shared = few.filter((gutter) => many.some((each) => overlap(gutter, each)));
  return shared.length > few.length / 2 || row.every((box) => beginsLike(box, other));
}

function guttersOf(row: DrawnRow): Extent[] {
  return row.slice(1).map(({ x }, at) => ({ x: row[at]?.right ?? x, right: x }));
}

/** Text with nothing beside it. Elsewhere than at the start of a later column, only the rest of a cell counts. */
function keepsToColumn(box: Box, open: DrawnRow[], model: DrawnRow[]): boolean {
  if (CAPTION.test(box.text) || model.some((row) => row.filter((cell) => overlap(cell, box)).length > 1)) return false;
  const later = model.flatMap((row) => row.slice(1));
  const isIn = ({ x, size }: Box): boolean =>
    box.x > x - size / 2 && box.x < x + MAX_INDENT * size && box.size < size * 1.1;
  if (later.some(isIn)) return true;
  const isRest = opensPage(box, open, -1) ? OPENS_LOWER_CASE.test(box.text) : goesOn(box, open);
  return isRest && (box.right < leftOf(later) || model.every(([first]) => box.x > first.right));
}

/** Whether the box is more of the lone cell above it. The rest of a split cell may have several paragraphs. */
function goesOn(box: Box, open: DrawnRow[]): boolean {
  const [above, beside] = open.at(-1) ?? [];
  if (!above || beside || above.page !== box.page || !overlap(box, above)) return false;
  const gap = (box.y - above.bottom) / box.size;
  return gap > 0 && gap < (opensPage(above, open, -2) ? MAX_PARAGRAPH_GAP : MAX_LINE_GAP);
}

/** Whether only a repeated header stands above the box on its page, where `before` is the row before it. */
function opensPage({ page }: Box, open: DrawnRow[], before: number): boolean {
  const textOf = (row: DrawnRow | undefined): string | undefined => row?.map(({ text }) => text).join();
  const isRepeat = open.at(before) !== open[0] && textOf(open.at(before)) === textOf(open[0]);
  return open.at(isRepeat ? before - 1 : before)?.[0].page !== page;
}

/** A footnote, or "continued on the next page", between two parts of a table. */
function isAside(row: DrawnRow, above: DrawnRow): boolean {
  const size = above.reduce((least, box) => Math.min(least, box.size), Infinity);
  return row.every((box) => box.size < size * 0.93) || (row.length === 1 && CONTINUED.test(row[0].text));
}

/** Large text, or "4.2", a tab and a title in a type that the table's own cells do not have. */
function isHeading([number, title, third]: DrawnRow, model: DrawnRow[], typography: Typography): boolean {
  if (!title) return typography.isLarge(number) && model.every(([{ size }]) => size < number.size);
  if (third || title.pieces.length > 2 || !/\d|^[A-Z]\.?$/.test(number.text)) return false;
  const isLikeTitle = (cell: Box | undefined): boolean =>
    cell?.size === title.size && cell.runs[0]?.font === title.runs[0]?.font && Math.abs(cell.x - title.x) < 0.5;
  if (model.some(([, second]) => isLikeTitle(second))) return false;
  const isNumbered = splitHeading(`${number.text} x`).title === "x";
  return typography.isLarge(title) || (isNumbered && typography.standsOut(title) && !STATES.test(title.text));
}
