import { indexBy } from "@/server/platform/collections";
import { ROLE } from "@/server/standards/label-shapes";
import { addTo } from "@/server/standards/text";
import type { Line, Page } from "./lines";
import type { Typography } from "./typography";
import { STATES } from "./wording";

/** The share of a page's height, at its top and its bottom, in which a running line may stand. */
const EDGE = 0.17;
const MAX_LINES = 5;
const PAGE_NUMBER = /^(?:page \d+(?: of \d+)?|[-–] ?\d+ ?[-–])$/i;
const LABEL = new RegExp(String.raw`^(?:${ROLE}) \S*\d|\[[A-Z]+-[\d.-]+\]`);

/** Headers and footers keep their place from page to page, and change only by page number or by chapter. */
export function withoutRunningLines(pages: Page[], typography: Typography): Page[] {
  const edges = pages.map(edgesOf);
  const byPlace = new Map<string, Line[]>();
  const byHeight = indexBy(pages, ({ lines, height }) => (lines.length > 0 ? [Math.round(height)] : []));
  pages.forEach((page, index) => {
    for (const line of edges[index]?.flat() ?? [])
      addTo(byPlace, `${Math.round(page.height)} ${Math.round(line.y / 2)}`, line);
  });

  const running = new Set<Line>();
  for (const [place, lines] of byPlace) {
    const repeated = repeating(lines, typography);
    const alike = byHeight.get(parseInt(place))?.length ?? 0;
    if (repeated.size < Math.max(2, alike / 4, lines.length * 0.6)) continue;
    for (const line of lines) if (repeated.has(line) || !mayBeContent(line, typography)) running.add(line);
  }

  const stamps = repeating(
    pages.flatMap((page) => page.turned),
    typography,
  );
  return pages.map((page, index) => {
    const dropped = (edges[index] ?? []).flatMap((inwards) => {
      const content = inwards.findIndex((line) => !running.has(line) && !PAGE_NUMBER.test(line.text));
      return content < 0 ? inwards : inwards.slice(0, content);
    });
    return {
      ...page,
      lines: page.lines.filter((line) => !dropped.includes(line)),
      turned: page.turned.filter((line) => !stamps.has(line) || STATES.test(line.text)),
    };
  });
}

/** The lines at the top and those at the bottom, each from the edge inwards. */
function edgesOf({ lines, height }: Page): Line[][] {
  return [
    lines.slice(0, MAX_LINES).filter((line) => line.y < height * EDGE),
    lines
      .slice(-MAX_LINES)
      .filter((line) => line.y > height * (1 - EDGE))
      .reverse(),
  ];
}

function repeating(lines: Line[], typography: Typography): Set<Line> {
  const byWording = indexBy(lines, (line) => wordingsOf(line, typography));
  return new Set([...byWording.values()].filter((same) => same[0]?.page !== same.at(-1)?.page).flat());
}

/** The text, and the text with each number in turn taken for the page number. */
function wordingsOf(line: Line, typography: Typography): string[] {
  const { text, page } = line;
  // A statement in the body's own size is never given up for a header, however often it is made.
  if (mayBeContent(line, typography)) return STATES.test(text) && !typography.isSmall(line) ? [] : [text];
  const paged = [...text.matchAll(/\d+/g)]
    .slice(-12)
    .map(
      ({ 0: digits, index }) => `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
    );
  return [text.replace(/^[ivxl]+\b|\b[ivxl]+$/, "#"), ...paged];
}

function mayBeContent(line: Line, typography: Typography): boolean {
  const isNotice = /©|copyright|all rights reserved/i.test(line.text);
  return !isNotice && (STATES.test(line.text) || LABEL.test(line.text) || typography.isLarge(line));
}
