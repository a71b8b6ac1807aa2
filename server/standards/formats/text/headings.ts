import type { Block, HeadingBlock } from "@/server/standards/formats/blocks";
import { splitHeading } from "@/server/standards/section-numbers";
import { squeeze } from "@/server/standards/text";
import type { Chunk, Line } from "./pages";

const UNDERLINE = /^(?:={3,}|-{3,}|~{3,})$/;
const OUTER_MATTER =
  /^(?:abstract|status of this memo|(?:full )?copyright (?:notice|statement)|acknowledge?ments?|contributors|(?:author|editor)(?:'s|s'|s) address(?:es)?|index|references|intellectual property(?: statement)?)$/i;
const READS_AS_SENTENCE = /[.,;:]$|\b(?:MUST|SHALL|SHOULD|MAY|must|shall|should|may)\b/;
const MAX_TITLE_LENGTH = 100;
/** Below any numbered heading, so that an unnumbered one stays inside the section it stands in. */
export const INNERMOST = 99;

interface Part {
  heading?: HeadingBlock;
  lines: Line[];
}

/** Tells headings from list items and wrapped lines, by the margin and by the order of the numbers. */
export class HeadingFinder {
  private readonly margin: number;
  private readonly bodyIsIndented: boolean;
  private previous: number[] = [];

  constructor(chunks: Chunk[]) {
    const lines = chunks.flat();
    this.margin = lines.reduce((least, line) => Math.min(least, line.indent), Infinity);
    const prose = lines.filter((line) => line.text.length > 55 || /[.:]$/.test(line.text));
    this.bodyIsIndented = prose.filter((line) => line.indent > this.margin).length > prose.length * 0.9;
  }

  split(chunk: Chunk, before: Block | undefined): Part[] {
    const parts: Part[] = [];
    let part: Part = { lines: [] };
    for (let index = 0; index < chunk.length; index++) {
      const line = chunk[index];
      if (!line) break;
      const above = part.lines.at(-1);
      const mayOpen = !above || (line.indent === this.margin && (this.bodyIsIndented || above.text.endsWith(".")));
      const found = mayOpen
        ? this.headingAt(line, chunk.slice(index + 1, index + 3), above, index ? undefined : before)
        : null;
      if (!found) {
        part.lines.push(line);
        continue;
      }
      parts.push(part);
      const { text, level, extraLines, rest } = found;
      part = {
        heading: { kind: "heading", text, level, depth: 0, page: line.page },
        lines: rest ? [{ ...line, text: rest }] : [],
      };
      index += extraLines;
    }
    return [...parts, part];
  }

  private headingAt(
    line: Line,
    [next, afterNext]: Line[],
    above: Line | undefined,
    before: Block | undefined,
  ): { text: string; level: number; extraLines: number; rest?: string } | null {
    const text = squeeze(line.text);
    const { number, title } = splitHeading(text);
    const atMargin = line.indent === this.margin;
    const outdented = atMargin && this.bodyIsIndented;
    const titleLike = text.length <= MAX_TITLE_LENGTH && !READS_AS_SENTENCE.test(title);
    const underlined = titleLike && atMargin && UNDERLINE.test(next?.text ?? "");

    if (number === null) {
      if (underlined)
        return { text, level: next?.text.startsWith("=") ? 1 : this.previous.length ? INNERMOST : 2, extraLines: 1 };
      if (above || next || !atMargin) return null;
      if (OUTER_MATTER.test(text)) return { text, level: 1, extraLines: 0 };
      if (!outdented || !titleLike || !/^\p{Lu}/u.test(text)) return null;
      return { text, level: this.previous.length ? INNERMOST : 1, extraLines: 0 };
    }

    const parts = numberParts(number);
    const appendix = /^(?:appendix|annex)/i.test(text);
    const inOrder = appendix || follows(this.previous, parts);
    const accept = (found: { text: string; extraLines: number; rest?: string }): typeof found & { level: number } => {
      this.previous = parts;
      return { ...found, level: parts.length };
    };

    if (underlined) return accept({ text, extraLines: 1 });
    if (outdented && (titleLike || !/\b(?:must|shall|should|may)\b/i.test(title)) && (inOrder || !above)) {
      const wraps = next && !afterNext && text.length > 50 && next.indent > 3 && !READS_AS_SENTENCE.test(next.text);
      return accept(wraps ? { text: `${text} ${squeeze(next.text)}`, extraLines: 1 } : { text, extraLines: 0 });
    }
    if (!atMargin && ((parts.length === 1 && !appendix) || next || !titleLike)) return null;
    const standsAlone = titleLike && !above && !next && atMargin && parts.length > 1;
    if (!inOrder && !standsAlone) return null;
    const runIn = parts.length > 1 && /^(\S+\s+\S.{0,100}?) {4,}(\p{Lu}.*)/u.exec(line.text.slice(0, 200));
    if (runIn && next)
      return accept({ text: squeeze(runIn[1] ?? ""), extraLines: 0, rest: line.text.slice(runIn[1]?.length).trim() });
    if (!titleLike) {
      const isClause = parts.length > 1 && !appendix && /^\p{Lu}/u.test(title);
      return isClause ? accept({ text: number, extraLines: 0, rest: title }) : null;
    }
    if (next && /^\p{Ll}/u.test(next.text)) return null;
    if (parts.length === 1 && !appendix && isListItem(Number(number), title, next, before)) return null;
    return accept({ text, extraLines: 0 });
  }
}

/** Letters come after all numbers. */
export function numberParts(number: string): number[] {
  return number.split(".").map((part) => (/^[A-Z]$/.test(part) ? 1000 + part.charCodeAt(0) : Number(part)));
}

/** A later number, with room for a few that the document skips. */
export function follows(previous: number[], next: number[]): boolean {
  const index = next.findIndex((part, at) => part !== previous[at]);
  if (index < 0) return false;
  if (previous.length === 0) return true;
  const step = (next[index] ?? 0) - (previous[index] ?? 0);
  return step > 0 && (step <= 3 || (next[index] ?? 0) > 1000);
}

function isListItem(number: number, title: string, next: Line | undefined, before: Block | undefined): boolean {
  if (!/^\p{Lu}/u.test(title) || /^\d+[.)] /.test(next?.text ?? "")) return true;
  if (before?.kind === "item") return before.marker === `${number - 1}.`;
  return number === 1 && before?.kind === "paragraph" && before.text.endsWith(":");
}
