import { groupBy } from "@/server/platform/collections";
import { type Line, type Page, type Run, lineOf } from "./lines";
import { piecesOf } from "./pieces";

/** In ems: how far from its estimated place a word may begin. */
const TOLERANCE = 0.7;
const SPACE = 0.28;
/** The rough width of a letter in ems, in most faces. */
const WIDTHS: [RegExp, number][] = [
  [/[ ijlI.,:;'’|!]/, 0.26],
  [/[ftr()[\]/-]/, 0.32],
  [/[mwMW]/, 0.83],
  [/\p{Lu}/u, 0.68],
];

/**
 * pdfjs makes one run of two cells that are no further apart than words. Such a run is cut where a column begins, if
 * the line beside it in the same row has a cell there. The same list if there is none.
 */
export function withTouchingCellsCut(pages: Page[]): Page[] {
  const cut = pages.map((page) => {
    const cells = page.lines.flatMap((line) =>
      piecesOf(line.runs, [])
        .slice(1)
        .flatMap((piece) => piece.slice(0, 1))
        .map(({ x }) => ({ x, left: line.x })),
    );
    const columns = [...groupBy(cells, ({ x }) => Math.round(x)).values()].filter((same) => same.length > 1);
    const lines = page.lines.map((line, index) =>
      columns.reduce((whole, same) => {
        const x = same[0]?.x ?? 0;
        const left = same.reduce((least, cell) => Math.min(least, cell.left), x);
        const isWitness = (upper: Line | undefined, lower: Line | undefined, other: Line | undefined): boolean =>
          !!upper &&
          !!lower &&
          lower.y - upper.y < 1.6 * line.size &&
          lower.x > left + line.size &&
          beginsCell(other, x);
        const [above, below] = [page.lines[index - 1], page.lines[index + 1]];
        return isWitness(above, line, above) || isWitness(line, below, below) ? cutLine(whole, x) : whole;
      }, line),
    );
    return lines.every((line, at) => line === page.lines[at]) ? page : { ...page, lines };
  });
  return cut.every((page, at) => page === pages[at]) ? pages : cut;
}

function beginsCell(line: Line | undefined, x: number): boolean {
  return !!line?.runs.some(
    (run, at) => Math.abs(run.x - x) < 0.5 && run.x - (line.runs[at - 1]?.right ?? 0) > 0.6 * run.size,
  );
}

function cutLine(line: Line, x: number): Line {
  const runs = line.runs.flatMap((run) => (run.x < x - run.size && run.right > x ? cutRun(run, x) : [run]));
  return runs.length === line.runs.length ? line : lineOf(runs, line.page);
}

function cutRun(run: Run, x: number): Run[] {
  const widths = run.text
    .split("")
    .map((letter) => WIDTHS.find(([kind]) => !run.monospace && kind.test(letter))?.[1] ?? 0.54);
  const scale = (run.right - run.x) / widths.reduce((sum, width) => sum + width, 0);
  let place = run.x;
  let best = { at: 0, miss: TOLERANCE * run.size };
  for (const [at, width] of widths.entries()) {
    const miss = Math.abs(place - x);
    if (run.text[at - 1] === " " && miss < best.miss) best = { at, miss };
    place += width * scale;
  }
  if (best.at === 0) return [run];
  return [
    { ...run, text: run.text.slice(0, best.at - 1), right: x - SPACE * run.size },
    { ...run, text: run.text.slice(best.at), x, order: run.order + 0.5 },
  ];
}
