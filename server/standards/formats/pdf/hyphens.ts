import type { Cell } from "./lines";

const STEM = /([\p{L}\d]+)[-\u2010\u2011]$/u;
const ENDING = /^\p{L}+/u;

/** Joins lines. The words that the document spells whole tell a split word from a hyphenated one. */
export class Unwrapper {
  private readonly words = new Set<string>();
  private readonly splitsWords: boolean;

  constructor(lines: Cell[]) {
    const breaks: string[][] = [];
    let stem: string | undefined;
    for (const { text } of lines) {
      const words: string[] = text.toLowerCase().match(/\p{L}[\p{L}-]*/gu) ?? [];
      if (stem !== undefined) breaks.push([stem, words.shift() ?? ""]);
      stem = stemOf(text);
      if (stem !== undefined) words.pop();
      for (const word of words) this.words.add(word);
    }
    const known = (joint: string): number => breaks.filter((halves) => this.words.has(halves.join(joint))).length;
    this.splitsWords = known("") > known("-");
  }

  /** The line as it must end for `next` to follow it. */
  before(line: string, next: string): string {
    if (line.endsWith("\u00ad")) return line.slice(0, -1);
    const stem = stemOf(line);
    if (stem === undefined) return /\S[/—]$/.test(line.slice(-2)) ? line : `${line} `;
    const ending = ENDING.exec(next)?.[0] ?? "";
    if (ending === "" || this.words.has(`${stem}-${ending.toLowerCase()}`)) return line;
    const whole = stem + ending.toLowerCase();
    if (this.words.has(whole) || /^(?:required|recommended|optional|should)$/.test(whole)) return line.slice(0, -1);
    if (/^(?:and|or) /.test(next)) return `${line} `;
    const areWords = this.words.has(stem) && this.words.has(ending);
    const isCompound = /\d/.test(stem) || /^\p{Lu}/u.test(ending) || (stem.length > 2 && areWords);
    return this.splitsWords && !isCompound ? line.slice(0, -1) : line;
  }

  join(lines: string[]): string {
    return lines
      .map((line, index) => (index + 1 < lines.length ? this.before(line, lines[index + 1] ?? "") : line))
      .join("");
  }
}

function stemOf(line: string): string | undefined {
  return /[-\u2010\u2011]/.test(line.slice(-1)) ? STEM.exec(line.slice(-30))?.[1]?.toLowerCase() : undefined;
}
