import { type Page, type Run, lineOf } from "./lines";

/** TeX's symbol font has these signs in the places of letters, and many files name them as those. */
const SIGNS = new Map(Object.entries({ d: "⌈", e: "⌉", b: "⌊", c: "⌋", 4: "△", 5: "▽" }));
/** In ems. A real "d" is wider. */
const BRACKET_WIDTH = 0.444;

/** The pages with their corner brackets restored. The same list if there is none. */
export function withTexSymbols(pages: Page[]): Page[] {
  const runs = pages.flatMap(({ lines }) => lines.flatMap((line) => line.runs));
  const isBracket = ({ text, x, right, size }: Run): boolean =>
    text === "d" && Math.abs((right - x) / size - BRACKET_WIDTH) < 0.01;
  const fonts = new Set(runs.filter(isBracket).map(({ font }) => font));
  for (const { font, text } of runs) if (fonts.has(font) && /[a-z]{3}/.test(text)) fonts.delete(font);
  if (fonts.size === 0) return pages;

  const restored = (run: Run): Run =>
    fonts.has(run.font) ? { ...run, text: run.text.replace(/./g, (letter) => SIGNS.get(letter) ?? letter) } : run;
  return pages.map((page) => ({
    ...page,
    lines: page.lines.map((line) =>
      line.runs.some(({ font }) => fonts.has(font)) ? lineOf(line.runs.map(restored), line.page) : line,
    ),
  }));
}
