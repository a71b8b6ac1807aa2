import { indexBy } from "@/server/platform/collections";
import type { Edition } from "@/server/standards/edition";
import { ROLE } from "@/server/standards/label-shapes";
import { addTo } from "@/server/standards/text";
import { type Line, type Page, cellOf, leftOf } from "./lines";
import { piecesOf } from "./pieces";
import type { Typography } from "./typography";
import { STATES } from "./wording";

/** The share of a page's height, at its top and its bottom, in which a running line may stand. */
const EDGE = 0.17;
const MAX_LINES = 5;
/** In ems. */
const MAX_HEADER_GAP = 5;
const PAGE_NUMBER = /^(?:page \d+(?: of \d+)?|[-–] ?\d+ ?[-–])$/i;
const LABEL = new RegExp(String.raw`^(?:${ROLE}) \S*\d|\[[A-Z]+-[\d.-]+\]`);

/** Headers and footers keep their place from page to page, and change only by page number or by chapter. */
export function withoutRunningLines(pages: Page[], typography: Typography, edition: Edition): Page[] {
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
    // A table's repeated header stands where other pages begin with their text, which is set in another type.
    const types = new Set([...repeated].map(typeOf));
    for (const line of lines) {
      if (repeated.has(line)) running.add(line);
      else if (!mayBeContent(line, typography) && edition.since(3, types.has(typeOf(line)), true)) running.add(line);
    }
  }

  const stamps = repeating(
    pages.flatMap((page) => page.turned),
    typography,
  );
  return pages.map((page, index) => {
    const dropped = (edges[index] ?? []).flatMap((inwards) => {
      const isFurniture = (line: Line): boolean =>
        running.has(line) ? edition.since(3, !headsColumns(line, page), true) : PAGE_NUMBER.test(line.text);
      const content = inwards.findIndex((line) => !isFurniture(line));
      return content < 0 ? inwards : inwards.slice(0, content);
    });
    return {
      ...page,
      lines: page.lines.filter((line) => !dropped.includes(line)),
      turned: page.turned.filter((line) => !stamps.has(line) || STATES.test(line.text)),
    };
  });
}

/** A table's header is repeated too, but the text just below it stands in its columns. */
function headsColumns(line: Line, { lines }: Page): boolean {
  const cells = piecesOf(line.runs, []).map(cellOf);
  if (cells.length < 2 || cells.some(({ text }) => /\d{2}|^\d|\d\.\d| \d$/.test(text))) return false;
  const below = lines.filter(({ y }) => y > line.y && y < line.y + MAX_HEADER_GAP * line.size);
  const starts = below.flatMap(({ runs }) => piecesOf(runs, []).map(leftOf));
  return cells.slice(1).some(({ x }) => starts.some((start) => Math.abs(start - x) < 0.5));
}

function typeOf({ size, runs }: Line): string {
  return `${size} ${runs[0]?.font}`;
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
