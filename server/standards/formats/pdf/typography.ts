import { groupBy } from "@/server/platform/collections";
import { addTo } from "@/server/standards/text";
import { type Line, type Page, type PlacedLine, type Run, commonest } from "./lines";
import { OPENS_LOWER_CASE } from "./wording";

const MIN_WRAPPED_LINES = 5;

const lengthOf = (run: Run): number => run.text.length;

/** How the document sets its running text, which is what headings, notes and code differ from. */
export class Typography {
  readonly size: number;
  /** From one baseline of a paragraph to the next, in ems. */
  readonly leading: number;
  /** Set in a fixed-width font throughout, as a text file is when printed. */
  readonly isTypewritten: boolean;
  private readonly font: string | undefined;
  private readonly pageFonts: (string | undefined)[];
  private readonly fixedWidth: Set<string>;

  constructor(pages: Pick<Page, "lines">[]) {
    const runsByPage = pages.map((page) => page.lines.flatMap((line) => line.runs));
    const all = runsByPage.flat();
    this.fixedWidth = fixedWidthFonts(all);
    const proportional = all.filter((run) => !this.fixedWidth.has(run.font));
    this.isTypewritten = proportional.length <= all.length * 0.05;
    this.size = commonest(proportional, (run) => run.size, lengthOf) ?? all[0]?.size ?? 10;
    this.font = commonest(proportional, (run) => run.font, lengthOf);
    // A file put together from several has other fonts on other pages.
    this.pageFonts = runsByPage.map((runs) =>
      runs.some((run) => run.font === this.font) ? this.font : commonest(runs, (run) => run.font, lengthOf),
    );
    const leadings = pages.flatMap(({ lines }) =>
      lines.flatMap((line, index) => {
        const leading = (line.y - (lines[index - 1]?.y ?? line.y)) / line.size;
        return leading >= 1 && leading < 2.6 && OPENS_LOWER_CASE.test(line.text) ? [leading] : [];
      }),
    );
    this.leading = commonest(leadings, (leading) => Math.round(leading * 20) / 20) ?? 1.2;
  }

  /** Where tables hold most of the text, their small type would make every paragraph look like a heading. */
  outsideTables(lines: PlacedLine[]): Typography {
    if (!lines.some((line) => line.table)) return this;
    const prose = lines.filter((line) => !line.table && !line.column.turned);
    const wrapped = prose.filter((line) => OPENS_LOWER_CASE.test(line.text) && !this.isCode(line));
    if (wrapped.length < MIN_WRAPPED_LINES || commonest(wrapped, (line) => line.size) === this.size) return this;
    const byPage = groupBy(prose, (line) => line.page);
    return new Typography(this.pageFonts.map((_, index) => ({ lines: byPage.get(index + 1) ?? [] })));
  }

  isLarge(line: Line): boolean {
    return line.size > this.size * 1.08;
  }

  isSmall(line: Line): boolean {
    return line.size < this.size * 0.93;
  }

  /** Bold or italic from end to end. */
  standsOut({ runs, page }: Line): boolean {
    return runs.every(({ font }) => font !== this.pageFonts[page - 1]);
  }

  isCode({ runs }: Line): boolean {
    return runs.every(({ font }) => this.fixedWidth.has(font));
  }
}

/** Many files do not flag such a font, so its widths are looked at too. */
function fixedWidthFonts(runs: Run[]): Set<string> {
  const fonts = new Set<string>();
  const samples = new Map<string, Run[]>();
  for (const run of runs) {
    if (run.monospace) fonts.add(run.font);
    else if ((samples.get(run.font)?.length ?? 0) < 200 && /[a-z]{2}/.test(run.text)) addTo(samples, run.font, run);
  }
  for (const [font, sample] of samples) {
    const widths = sample.map((run) => (run.right - run.x) / run.size / run.text.length).sort((a, b) => a - b);
    const spread = (widths[Math.floor(widths.length * 0.9)] ?? 0) - (widths[Math.floor(widths.length * 0.1)] ?? 0);
    if (spread < 0.003 && new Set(sample.map(lengthOf)).size >= 4) fonts.add(font);
  }
  return fonts;
}
