import type { Block } from "@/server/standards/formats/blocks";
import { squeeze } from "@/server/standards/text";
import { HeadingFinder } from "./headings";
import type { Unwrapper } from "./hyphens";
import { type PlacedLine, leftOf, onGrid } from "./lines";
import { continues, indentOf } from "./paragraphs";
import { TableFinder } from "./tables";
import type { Typography } from "./typography";
import { ENDS_SENTENCE, MARKER, STATES } from "./wording";

/** In points. Indents closer than this are the same. */
const INDENT_TOLERANCE = 2;
const MAX_NOTE_LINES = 30;

export class Assembler {
  private readonly blocks: Block[] = [];
  private readonly depths = new Map<number, number>();
  private readonly headings: HeadingFinder;
  private readonly tables: TableFinder;

  constructor(
    private readonly lines: PlacedLine[],
    private readonly typography: Typography,
    private readonly unwrapper: Unwrapper,
  ) {
    this.headings = new HeadingFinder(typography);
    this.tables = new TableFinder(lines, typography, this.unwrapper, (line) => this.headings.isPlain(line));
  }

  assemble(): Block[] {
    for (let index = 0, line = this.lines[0]; line; line = this.lines[index]) {
      index = this.isCode(line) ? this.takeCode(index) : (this.takeTable(line, index) ?? this.takeProse(line, index));
    }
    this.headings.settleLevels();
    return this.blocks;
  }

  private isCode(line: PlacedLine | undefined): boolean {
    return line !== undefined && !line.table && this.typography.isCode(line) && !this.typography.isLarge(line);
  }

  private takeCode(start: number): number {
    let end = start;
    while (this.isCode(this.lines[end])) end += 1;
    const lines = this.lines.slice(start, end);
    const left = leftOf(lines);
    const text = lines.map((line) => onGrid(line, left, line.size * 0.6)).join("\n");
    const [first] = lines;
    if (first) this.blocks.push({ kind: "code", text, depth: this.depthOf(indentOf(first)), page: first.page });
    return end;
  }

  private takeTable(first: PlacedLine, start: number): number | undefined {
    const found = !first.table && this.headings.isPlain(first) ? undefined : this.tables.at(start);
    if (found) this.blocks.push({ ...found.table, depth: this.depthOf(indentOf(first)) });
    return found?.end;
  }

  private takeProse(first: PlacedLine, start: number): number {
    const paragraph = [first];
    const notes: PlacedLine[][] = [];
    let end = start + 1;
    for (let line = this.lines[end]; line; line = this.lines[++end]) {
      if (this.joins(paragraph, line, end)) {
        paragraph.push(line);
        continue;
      }
      const resumed = this.afterNotes(paragraph, end);
      const next = this.lines[resumed];
      if (resumed === end || !next || !this.joins(paragraph, next, resumed)) break;
      notes.push(this.lines.slice(end, resumed));
      paragraph.push(next);
      end = resumed;
    }
    for (const lines of [paragraph, ...notes]) this.addProse(lines);
    return end;
  }

  private joins(paragraph: PlacedLine[], line: PlacedLine, index: number): boolean {
    if (line.table || !continues(paragraph, line, this.typography)) return false;
    const above = paragraph.at(-1) ?? line;
    const setOff = ENDS_SENTENCE.test(above.text) || above.column !== line.column;
    return !setOff || !(this.isCode(line) || this.headings.isPlain(line) || this.tables.at(index));
  }

  /** Where a sentence goes on that footnotes interrupt at the foot of a page or column. */
  private afterNotes(paragraph: PlacedLine[], start: number): number {
    const above = paragraph.at(-1);
    if (!above || this.typography.isSmall(above) || ENDS_SENTENCE.test(above.text)) return start;
    for (let end = start; end < start + MAX_NOTE_LINES; end++) {
      const line = this.lines[end];
      if (line?.column.turned) continue;
      if (line?.column !== above.column) return end;
      if (line.table || !this.typography.isSmall(line)) break;
    }
    return start;
  }

  private addProse(lines: PlacedLine[]): void {
    const [first, second] = lines;
    if (!first) return;
    let whole = "";
    const breaks: number[] = [];
    lines.forEach((line, index) => {
      while (first.page + breaks.length < line.page) breaks.push(whole.length);
      const next = lines[index + 1];
      whole += next ? this.unwrapper.before(line.text, next.text) : squeeze(line.text);
    });

    const found = this.headings.take(lines, whole);
    if (found) this.blocks.push(found.heading);
    const marker = found ? null : MARKER.exec(whole);
    const text = found?.rest ?? whole.slice(marker?.[0].length);
    if (!text || (first.column.turned && !STATES.test(text))) return;
    const indent = marker ? indentOf(first) + first.size : Math.min(indentOf(first), indentOf(second ?? first));
    this.blocks.push({
      kind: marker ? "item" : "paragraph",
      text,
      marker: marker?.[2],
      depth: this.depthOf(indent),
      page: first.page,
      pageStarts: breaks.map((offset) => offset - (whole.length - text.length)),
    });
  }

  private depthOf(indent: number): number {
    const points = Math.round(indent);
    const depth = this.depths.get(points) ?? points;
    for (let near = depth - INDENT_TOLERANCE; near <= depth + INDENT_TOLERANCE; near++)
      if (!this.depths.has(near)) this.depths.set(near, depth);
    return depth;
  }
}
