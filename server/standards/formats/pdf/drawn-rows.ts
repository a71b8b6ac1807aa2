import { stretchesOf } from "@/server/platform/collections";
import { type Line, type Run, SAME_BASELINE, leftOf, lineOf, overlap, rightOf } from "./lines";
import { isMarker, piecesOf } from "./pieces";
import { CAPTION, MARKER } from "./wording";

/** In ems, between the baselines of two paragraphs in one cell. */
export const MAX_PARAGRAPH_GAP = 4;
const MAX_LEADING = 1.9;
const MAX_INDENT = 4;
const MAX_SPACE = 0.4;

/** Pieces of lines that are drawn one below the other: what a cell holds. It has the first one's text. */
export interface Box extends Line {
  bottom: number;
  pieces: Line[];
}

/** Boxes from left to right. A row of one box is a piece of text with nothing beside it. */
export type DrawnRow = [Box, ...Box[]];

/**
 * Nearly every producer draws a table cell by cell. So a cell ends where the pen moves to the right of it without going
 * down, and a row ends where the pen comes back, however the cells are aligned and whether or not they are ruled.
 */
export function drawnRowsOf(lines: Line[], page: number): DrawnRow[] {
  const rows: DrawnRow[] = [];
  for (const piece of drawnPieces(inDrawingOrder(lines), page)) {
    const row = rows.at(-1);
    if (!row || !extend(row, piece)) rows.push([boxOf(piece)]);
  }
  const whole: DrawnRow[] = [];
  for (const row of rows) {
    if (row.length > 1) takeFirstCell(row, whole);
    whole.push(row);
  }
  return whole;
}

export function boxOf(first: Line, others: Line[] = []): Box {
  const pieces = [first, ...others];
  const bottom = pieces.reduce((most, { y }) => Math.max(most, y), -Infinity);
  return { ...first, x: leftOf(pieces), right: rightOf(pieces), bottom, pieces };
}

export function joined(boxes: DrawnRow): Box {
  const [first = boxes[0], ...others] = boxes.flatMap(({ pieces }) => pieces);
  return boxOf(first, others);
}

export function bottomOf(boxes: Box[]): number {
  return boxes.reduce((most, { bottom }) => Math.max(most, bottom), -Infinity);
}

export function topOf(boxes: Box[]): number {
  return boxes.reduce((least, { y }) => Math.min(least, y), Infinity);
}

export function beginsLike({ x }: Line, row: DrawnRow): boolean {
  return row.some((box) => Math.abs(box.x - x) < 0.5);
}

/** Some producers draw links, keywords and bullets last. Those go with the words that they touch. */
function inDrawingOrder(lines: Line[]): Run[] {
  const phrases = lines.flatMap(({ runs }) =>
    stretchesOf(runs, (run, phrase) => {
      const before = phrase.at(-1) ?? run;
      const isLateMarker = phrase.length === 1 && before.order > run.order && isMarker(before.text);
      return run.x - before.right < (isLateMarker ? MAX_INDENT : MAX_SPACE) * run.size && isLevel(run, before);
    }),
  );
  return phrases
    .map((runs) => ({ runs, order: runs.reduce((least, { order }) => Math.min(least, order), Infinity) }))
    .sort((a, b) => a.order - b.order)
    .flatMap(({ runs }) => runs);
}

function drawnPieces(runs: Run[], page: number): Line[] {
  const strokes = stretchesOf(runs, (run, stroke) =>
    stroke.slice(-1).every((before) => isLevel(run, before) && run.x > before.x - run.size),
  );
  // Cells that nearly touch are told apart by where the page's other cells begin.
  const starts = strokes
    .flatMap((stroke) => piecesOf(stroke, []))
    .flatMap(([first], index, all) => {
      const before = all[index - 1]?.at(-1);
      return first && before && first.x > before.right && first.y < before.y + first.size / 2 ? [first] : [];
    });
  const columns = [...new Map(starts.map((run) => [Math.round(run.x * 4), run])).values()];
  return strokes.flatMap((stroke) => piecesOf(stroke, columns).map((piece) => lineOf(piece, page)));
}

function isLevel(a: Run | Line, b: Run | Line): boolean {
  const isScript = Math.abs(a.size - b.size) > 0.1 * a.size;
  return Math.abs(a.y - b.y) < (isScript ? SAME_BASELINE : SAME_BASELINE / 2) * Math.max(a.size, b.size);
}

/** Adds the piece to the row's last cell, or as its next one, unless it begins another row. */
function extend(row: DrawnRow, piece: Line): boolean {
  const cell = row.at(-1) ?? row[0];
  const above = cell.pieces.at(-1) ?? cell;
  if (piece.x >= cell.right && piece.y < bottomOf(row) + piece.size * 0.8) return row.push(boxOf(piece)) > 0;
  if (row.length === 1) return false;
  if (isLevel(piece, above) && piece.x > above.x) return grow(cell, [piece]);
  const gap = (piece.y - above.y) / piece.size;
  if (gap < 0 || gap > MAX_PARAGRAPH_GAP || piece.size > above.size * 1.25) return false;
  const isApart = gap > MAX_LEADING;
  if (isApart && CAPTION.test(piece.text) && !beginsLike(piece, row)) return false;

  // A tab or a stretched space in a cell's first line looks like the start of another, until a line runs under both.
  const under = row.findIndex((box) => overlap(box, piece));
  const first = row[under];
  if (first && under > 0 && under < row.length - 1) {
    const isOneLine = row.slice(under).every((box) => box.bottom - first.y < piece.size / 2);
    if (!isOneLine || isApart || piece.right < (row[under + 1]?.x ?? 0)) return false;
    return grow(first, [...row.splice(under + 1).flatMap(({ pieces }) => pieces), piece]);
  }
  const isClear = piece.x >= (row.at(-2)?.right ?? 0);
  const indent = (piece.x - cell.x) / piece.size;
  const isCentred = Math.abs(piece.x + piece.right - cell.x - cell.right) < piece.size;
  // What is set off and stands further left is the text below the table, unless the cell holds only list items.
  const isOutside = isApart && indent < -0.5 && !isCentred && !MARKER.test(cell.text);
  const isNear = !isOutside && (overlap(piece, cell) || Math.abs(indent) < MAX_INDENT);
  return isClear && isNear && grow(cell, [piece]);
}

function grow(box: Box, pieces: Line[]): true {
  for (const piece of pieces) box.pieces.push(piece);
  box.x = Math.min(box.x, leftOf(pieces));
  box.right = Math.max(box.right, rightOf(pieces));
  box.bottom = Math.max(box.bottom, pieces.at(-1)?.y ?? 0);
  return true;
}

/** Until a second cell comes, the lines of the first cannot be told from the text above the table. */
function takeFirstCell(row: DrawnRow, earlier: DrawnRow[]): void {
  const [last, ...others] = row;
  const top = topOf(others);
  // A centred cell that is the row's tallest juts out as far above the others as below them.
  const jut = Math.max(0, last.bottom - bottomOf(others));
  let cell = last;
  for (let before = earlier.at(-1); before; before = earlier.at(-1)) {
    const [first = cell, second] = cell.pieces;
    const slack = first.size / 2;
    const from = topOf(before);
    if (rightOf(before) > leftOf(others) || bottomOf(before) > first.y + slack) break;
    const step = second ? second.y - first.y : 1.5 * first.size;
    const isCentred = from > top - jut - slack && first.y - bottomOf(before) < step * 1.05;
    if (from < top - slack && !isCentred) break;
    earlier.pop();
    // The row began earlier, and a wide gap in one of its cells was taken for its end.
    const [own = cell, neighbour] = before.toReversed();
    if (neighbour && cell.x > neighbour.right) {
      row.splice(0, 1, ...before.slice(0, -1), joined([own, cell]));
      return;
    }
    cell = joined([...before, cell]);
  }
  row[0] = cell;
}
