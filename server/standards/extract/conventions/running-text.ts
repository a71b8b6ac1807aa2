import { piecesText } from "@/server/standards/extract/lists";
import { type Piece, textOf } from "@/server/standards/extract/statement";
import type { Unit } from "@/server/standards/extract/units";
import { type Span, matchesOf } from "@/server/standards/text";

/** A document as one text, a line to a unit, for markup that takes no notice of paragraphs. */
export class RunningText {
  readonly text: string;
  private readonly starts: number[] = [];

  constructor(private readonly units: Unit[]) {
    let offset = 0;
    for (const { passage } of units) {
      this.starts.push(offset);
      offset += passage.text.length + 1;
    }
    this.text = units.map(({ passage }) => passage.text.replaceAll("\n", " ")).join("\n");
  }

  /** With offsets into the whole text. */
  matchesIn(global: RegExp, { start, end }: Span): (Span & { match: RegExpExecArray })[] {
    return matchesOf(global, this.text.slice(start, end)).map((match) => ({
      match,
      start: start + match.index,
      end: start + match.index + match[0].length,
    }));
  }

  piecesIn({ start, end }: Span): Piece[] {
    const first = this.indexAt(start);
    return this.units.slice(first, this.indexAt(end) + 1).flatMap((unit, at) => {
      const offset = this.starts[first + at] ?? 0;
      const piece = { unit, start: Math.max(0, start - offset), end: Math.min(unit.passage.text.length, end - offset) };
      return piece.start < piece.end ? [piece] : [];
    });
  }

  wordsIn(...spans: Span[]): string {
    return piecesText(spans.flatMap((span) => this.piecesIn(span)).filter(textOf));
  }

  /** The unit that an offset lies in, or one so many after it. */
  unitAt(offset: number, after: number = 0): Unit | undefined {
    return this.units[this.indexAt(offset) + after];
  }

  /** Where the first heading after the span's first unit begins, or else the span's end. */
  sectionEnd({ start, end }: Span): number {
    for (let at = this.indexAt(start) + 1; (this.starts[at] ?? end) < end; at++)
      if (this.units[at]?.passage.kind === "heading") return this.starts[at] ?? end;
    return end;
  }

  private indexAt(offset: number): number {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
