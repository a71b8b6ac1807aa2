/** One file's headings. Each style of underline is a level, in the order of first use. */
export class Headings {
  private readonly styles: string[] = [];
  /** The level of the latest heading. */
  level: number;

  /** `base` is the level of the heading whose toctree names this file. */
  constructor(
    readonly base: number,
    /** The level of the headings that are numbered 1, 2, 3. */
    public numberedFrom?: number,
  ) {
    this.level = base;
  }

  open(style: string): number {
    if (!this.styles.includes(style)) this.styles.push(style);
    return (this.level = this.base + this.styles.indexOf(style) + 1);
  }
}

/** Section numbers, as Sphinx and Docutils print them. */
export class Numbering {
  private counts: number[] = [];

  /** `depth` is 0 for a chapter. */
  next(depth: number): string {
    this.counts = Array.from({ length: depth + 1 }, (_, at) => (this.counts[at] ?? 0) + Number(at === depth));
    return this.counts.join(".");
  }
}

const ADORNMENT = /^([!-/:-@[-`{-~])\1*$/;

/** A title with an underline, and perhaps an overline, that begins at this line. */
export function headingAt(lines: string[], at: number): { title: string; style: string; end: number } | null {
  const [first = "", second = "", third = ""] = lines.slice(at, at + 3);
  const underlines = (line: string, title: string): boolean =>
    ADORNMENT.test(line) && title !== "" && !ADORNMENT.test(title) && line.length >= Math.min(4, title.trim().length);
  if (ADORNMENT.test(first) && third[0] === first[0] && underlines(third, second))
    return { title: second.trim(), style: `over ${first[0]}`, end: at + 3 };
  if (first.startsWith(" ") || first.startsWith(".. ") || !underlines(second, first)) return null;
  return { title: first, style: second.charAt(0), end: at + 2 };
}
