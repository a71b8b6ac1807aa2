import type { Block } from "@/server/standards/formats/blocks";
import { INNERMOST, follows, numberParts } from "@/server/standards/formats/text/headings";
import { splitHeading } from "@/server/standards/section-numbers";
import type { PlacedLine } from "./lines";
import type { Typography } from "./typography";
import { CAPTION, STATES } from "./wording";

const MAX_LENGTH = 200;
const APPENDIX = /^(?:appendix|annex)\b/i;

/** Tells headings by their type, and where that is the body's own, by the order of their numbers. */
export class HeadingFinder {
  private previous: number[] = [];
  private readonly fonts = new Set<string>();
  private readonly found: { block: Block & { level: number }; size: number; numbered: boolean }[] = [];

  constructor(private readonly typography: Typography) {}

  /** A line that cannot be a row of a table. */
  isPlain(line: PlacedLine): boolean {
    const { number, title } = splitHeading(line.text);
    if (number === null) return this.typography.isLarge(line) && line.runs.length < 3;
    const titled = /^\p{Lu}/u.test(title);
    return titled && (this.typography.isLarge(line) || (this.typography.standsOut(line) && this.isNext(line.text)));
  }

  /** The heading that a paragraph is, or that it opens with: "4.2 The lamp shall glow." */
  take(lines: PlacedLine[], text: string): { heading: Block; rest: string } | undefined {
    const [first] = lines;
    if (!first || first.column.turned) return undefined;
    const { number, title } = splitHeading(text);
    const large = this.typography.isLarge(first);
    const isTitle = text.length <= MAX_LENGTH && lines.length <= 3 && !/[.,;:]$/.test(title);
    const accept = (heading: string, rest: string): { heading: Block; rest: string } => {
      if (number !== null) {
        this.previous = numberParts(number);
        for (const { font } of first.runs) this.fonts.add(font);
      }
      const level = number === null ? INNERMOST : this.previous.length;
      const block = { kind: "heading" as const, text: heading, level, depth: 0, page: first.page };
      this.found.push({ block, size: first.size, numbered: number !== null });
      return { heading: block, rest };
    };

    if (number === null) {
      const isWords = /^\p{Lu}.*\p{L}{2}/u.test(text) && !STATES.test(text) && !CAPTION.test(text);
      // Once numbered headings have shown their type, large text in another belongs to a figure.
      const matches = this.fonts.size === 0 || first.runs.some(({ font }) => this.fonts.has(font));
      return large && isTitle && isWords && matches && isAligned(first) ? accept(text, "") : undefined;
    }
    const dotted = number.includes(".");
    const inOrder = this.isNext(text);
    const standsOut = lines.every((line) => this.typography.standsOut(line));
    if (large && isTitle && (/\p{L}{2}/u.test(text) || (dotted && inOrder))) return accept(text, "");
    if (this.typography.isSmall(first) && !standsOut) return undefined;
    if (!/^["“]?\p{Lu}/u.test(title) && !(standsOut && inOrder && (dotted || APPENDIX.test(text)))) return undefined;
    if (isTitle && standsOut && (inOrder || dotted)) return accept(text, "");
    if (!inOrder || !dotted || !/^[\dA-Z]+\./.test(text)) return undefined;
    return isTitle && !STATES.test(title) ? accept(text, "") : accept(number, title);
  }

  /** An unnumbered heading ranks with the numbered ones of its size, which are known only at the end. */
  settleLevels(): void {
    const levels = new Map<number, number>();
    for (const { block, size, numbered } of this.found)
      if (numbered) levels.set(size, Math.min(block.level, levels.get(size) ?? INNERMOST));
    const sizes = [...new Set(this.found.map(({ size }) => size))].sort((a, b) => b - a);
    const top = Math.max(0, ...levels.keys());
    for (const { block, size, numbered } of this.found) {
      if (numbered) continue;
      if (levels.size === 0) block.level = sizes.indexOf(size) + 1;
      else if (size >= top) block.level = levels.get(top) ?? 1;
    }
  }

  private isNext(text: string): boolean {
    const { number } = splitHeading(text);
    return number !== null && (APPENDIX.test(text) || follows(this.previous, numberParts(number)));
  }
}

/** At the margin or centred, unlike the large letters in a figure. */
function isAligned({ x, right, size, column }: PlacedLine): boolean {
  return x < column.left + size || Math.abs(x + right - column.left - column.right) < 2 * size;
}
