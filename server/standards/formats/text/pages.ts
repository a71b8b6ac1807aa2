export interface Line {
  /** Trimmed at both ends. */
  text: string;
  indent: number;
  /** Absent when the document has no pages. */
  page?: number;
}

/** Lines with no blank line between them. */
export type Chunk = Line[];

const FOOTER = /\[Page [\divxlc]+\]$/i;
const RFC_HEADER = /^(?:RFC:? ?\d+|Internet[- ]Draft)\b.*\b\d{4}$/i;
const NUMBERED_OR_BULLETED = /^(?:\d+(?:\.\d+)*\.|\d+(?:\.\d+)+|[-*+o•]|\(?\w\))\s/;

/** The text without page headers and footers, and with what a page break cut joined again. */
export function chunksOf(source: string): Chunk[] {
  const pages = withoutRunningLines(pagesOf(source));
  const chunks: Chunk[] = [];
  pages.forEach((lines, index) => {
    let open = runsOn(chunks.at(-1), lines[0]) ? chunks.at(-1) : undefined;
    for (const line of lines) {
      if (!line.text) {
        open = undefined;
        continue;
      }
      if (!open) chunks.push((open = []));
      open.push(pages.length > 1 ? { ...line, page: index + 1 } : line);
    }
  });
  return chunks;
}

function pagesOf(source: string): Line[][] {
  const pages: Line[][] = [];
  for (const sheet of source.split("\f")) {
    let page: Line[] = [];
    for (const raw of sheet.split(/\r\n?|\n/)) {
      const text = raw.trim();
      if (FOOTER.test(text) && !page.at(-1)?.text) {
        pages.push(page);
        page = [];
      } else page.push({ text, indent: raw.slice(0, raw.indexOf(text)).replaceAll("\t", "        ").length });
    }
    if (page.some((line) => line.text)) pages.push(page);
  }
  return pages.map(trimmed);
}

function withoutRunningLines(pages: Line[][]): Line[][] {
  const isHeader = recurring(pages.map((lines) => (lines[1]?.text ? undefined : lines[0])));
  const isFooter = recurring(pages.map((lines) => (lines.at(-2)?.text ? undefined : lines.at(-1))));
  return pages.map((lines, index) => {
    const top = lines[0]?.text ?? "";
    const start = isHeader(top) || (index > 0 && RFC_HEADER.test(top)) ? 1 : 0;
    return trimmed(lines.slice(start, isFooter(lines.at(-1)?.text ?? "") ? -1 : undefined));
  });
}

/** A running line differs between pages only in its page number, and is neither a sentence nor a heading. */
function recurring(lines: (Line | undefined)[]): (text: string) => boolean {
  const pattern = (text: string): string => text.replace(/\d+/g, "0").replace(/\s+/g, " ");
  const counts = new Map<string, number>();
  for (const line of lines) {
    if (!line || /[.:]$|\b(?:must|shall|should)\b/i.test(line.text) || /^\d+(?:\.\d+)*\.? {1,3}\w/.test(line.text))
      continue;
    counts.set(pattern(line.text), (counts.get(pattern(line.text)) ?? 0) + 1);
  }
  return (text) => (counts.get(pattern(text)) ?? 0) >= Math.max(2, lines.length / 3);
}

function trimmed(lines: Line[]): Line[] {
  const written = (line: Line): boolean => line.text !== "";
  return lines.slice(Math.max(0, lines.findIndex(written)), lines.findLastIndex(written) + 1);
}

function runsOn(chunk: Chunk | undefined, next: Line | undefined): boolean {
  const last = chunk?.at(-1);
  if (!chunk || !last || !next) return false;
  if (/^[+|].*[+|]$/.test(last.text) || /^[+|].*[+|]$/.test(next.text))
    return /^[+|]/.test(last.text) && /^[+|]/.test(next.text);
  if (NUMBERED_OR_BULLETED.test(next.text) && next.indent < last.indent) return false;
  if (/^[a-z]{2}/.test(next.text) && next.indent === last.indent && !/[:.]$/.test(last.text)) return true;
  if (/(?<!\be\.g|\bi\.e)[.:!?]["')\]]?$/.test(last.text)) return false;
  const hangs = chunk.length === 1 && next.indent > last.indent && last.indent + last.text.length > 55;
  return hangs || (next.indent === last.indent && (chunk.length > 1 || !NUMBERED_OR_BULLETED.test(last.text)));
}
