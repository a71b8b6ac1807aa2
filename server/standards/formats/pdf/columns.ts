import { stretchesOf } from "@/server/platform/collections";
import { type Column, type Line, type Page, type PlacedLine, commonest, leftOf, linesOf, rightOf } from "./lines";

/** In ems. */
const MIN_GUTTER = 0.7;
const MIN_FULL_LINES = 4;

export function inReadingOrder(pages: Page[]): PlacedLine[] {
  // Facing pages may have different margins, and one page alone may not reach either of them.
  const margins = [0, 1].map((parity): Column => {
    const side = pages.filter((page) => page.number % 2 === parity && page.lines.length > 0);
    const count = (page: Page): number => page.lines.length;
    return {
      left: commonest(side, (page) => Math.round(leftOf(page.lines)), count) ?? 0,
      right: commonest(side, (page) => Math.round(rightOf(page.lines) / 10) * 10, count) ?? 0,
    };
  });
  return pages.flatMap(({ number, lines, turned }) => {
    const whole = { left: 0, right: 0, ...margins[number % 2] };
    const aside = { ...whole, turned: true };
    return [...ordered(lines, whole, [2, 3]), ...turned.map((line) => ({ ...line, column: aside }))];
  });
}

function ordered(lines: Line[], whole: Column, counts: number[]): PlacedLine[] {
  const place = (some: Line[]): PlacedLine[] => some.map((line) => ({ ...line, column: whole }));
  const [count, ...others] = counts;
  if (count === undefined) return place(lines);
  const gutter = gutterOf(lines, count);
  if (gutter === undefined) return ordered(lines, whole, others);

  const bands = bandsOf(lines, gutter).map((band) => ({ band, sides: sidesOf(band, gutter) }));
  if (bands.every(({ sides }) => !sides)) return ordered(lines, whole, others);
  return bands.flatMap(({ band, sides }) =>
    sides
      ? sides.flatMap((side, index) =>
          ordered(side, { left: leftOf(side), right: rightOf(side) }, index === 1 && count === 3 ? [2] : []),
        )
      : place(band),
  );
}

/** Just before the place where the second of `count` equal columns would begin, if text does begin there. */
function gutterOf(lines: Line[], count: number): number | undefined {
  const left = leftOf(lines);
  const width = rightOf(lines) - left;
  const starts = lines.flatMap(({ runs }) =>
    runs.filter((run, index) => {
      const offset = (run.x - left) / width - 1 / count;
      return offset > -0.02 && offset < 0.1 && run.x - (runs[index - 1]?.right ?? -Infinity) > MIN_GUTTER * run.size;
    }),
  );
  const usual = commonest(starts, (run) => Math.round(run.x));
  if (usual === undefined) return undefined;
  // The commonest start may be that of an indented line.
  const shared = starts.filter((run) => starts.some((other) => other !== run && Math.abs(other.x - run.x) < 0.1));
  const clear = (x: number): number => lines.filter((line) => !crosses(line, x)).length;
  const candidates = [...new Set([usual, ...shared.map((run) => Math.round(run.x))])].map((x) => x - 1);
  return candidates.sort((a, b) => clear(b) - clear(a) || a - b)[0];
}

function crosses({ runs }: Line, gutter: number): boolean {
  return runs.some((run) => run.x < gutter && run.right > gutter - MIN_GUTTER * run.size + 2);
}

/** A line that crosses the gutter, such as a title, is a band of its own. */
function bandsOf(lines: Line[], gutter: number): Line[][] {
  return stretchesOf(lines, (line, band) => ![line, ...band.slice(-1)].some((each) => crosses(each, gutter)));
}

/** Columns of prose are filled from edge to edge, as those of a table are not. */
function sidesOf(band: Line[], gutter: number): Line[][] | undefined {
  const runs = band.flatMap((line) => line.runs);
  const page = band[0]?.page ?? 0;
  const [left = [], right = []] = [runs.filter((run) => run.x < gutter), runs.filter((run) => run.x >= gutter)].map(
    (side) => linesOf(side, page),
  );
  const width = gutter - leftOf(left);
  const full = left.filter(
    (line) =>
      line.right - line.x > width * 0.7 &&
      line.text.split(" ", 4).length === 4 &&
      line.runs.every((run, index) => run.x - (line.runs[index - 1]?.right ?? run.x) < 2 * run.size),
  );
  return right.length > 0 && full.length >= Math.max(MIN_FULL_LINES, left.length * 0.4) ? [left, right] : undefined;
}
