import { groupBy } from "@/server/platform/collections";
import type { DrawnRow } from "./drawn-rows";
import { type Extent, overlap } from "./lines";

/** As many for each page. They move with the margins of facing pages, and a page may have nothing in some. */
export function columnsByPage(rows: DrawnRow[]): Map<number, Extent[]> {
  const own = new Map([...groupBy(rows, ([{ page }]) => page)].map(([page, some]) => [page, columnsOf(some)]));
  const fullest = [...own.values()].reduce((most, columns) => (columns.length > most.length ? columns : most), []);
  const sides = [0, 1].map((parity) => columnsOf(rows.filter(([{ page }]) => page % 2 === parity)));
  const whole = columnsOf(rows);
  const isFull = (columns: Extent[] | undefined): boolean => columns?.length === fullest.length;
  return new Map([...own].map(([page, columns]) => [page, [columns, sides[page % 2], whole].find(isFull) ?? fullest]));
}

/** The usual rows come first, so that one with a spanning cell or a stray tab does not shape the columns. */
function columnsOf(rows: DrawnRow[]): Extent[] {
  const columns: Extent[] = [];
  const weight = (alike: DrawnRow[]): number => alike.length * ((alike[0]?.length ?? 0) - 1);
  const byCount = [...groupBy(rows, (row) => row.length).values()].sort((a, b) => weight(b) - weight(a));
  for (const row of byCount.flatMap((alike) => alike.toReversed())) {
    const met = row.map((box) => columns.filter((column) => overlap(box, column)));
    // A centred heading need not stand over the text of its column.
    const isFull = row.length === columns.length && met.every((some, at) => some.every((each) => each === columns[at]));
    const added = row.flatMap(({ x, right }, at) => {
      const [column, second] = isFull ? [columns[at]] : (met[at] ?? []);
      if (column && !second) Object.assign(column, { x: Math.min(x, column.x), right: Math.max(right, column.right) });
      return column ? [] : [{ x, right }];
    });
    columns.push(...added);
    columns.sort((a, b) => a.x - b.x);
  }
  return columns;
}

export function columnOf(box: Extent, columns: Extent[]): number {
  return Math.max(
    0,
    columns.findIndex((column) => overlap(box, column)),
  );
}
