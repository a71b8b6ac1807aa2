import type { IncludedFiles } from "@/server/standards/bundle/included-files";
import type { Block } from "@/server/standards/formats/blocks";
import { flatten } from "@/server/standards/formats/markup/flatten";
import { gridOf } from "@/server/standards/formats/markup/grid";
import { checkNesting } from "@/server/standards/formats/markup/nesting";
import { splitHeading } from "@/server/standards/section-numbers";
import { directiveBlocks } from "./directives";
import { type Definitions, inlineText } from "./inline";
import { dedent, endOf, isIndented, linesOf } from "./lines";
import { Headings, Numbering, headingAt } from "./outline";
import type { Place, RstReading } from "./place";
import { GRID_BORDER, SIMPLE_BORDER, type SourceTable, gridTable, simpleTable, simpleTableEnd } from "./tables";

const BULLET = /^[-*+•‣⁃](?: +|$)/;
const ENUMERATOR = /^(\(?(?:\d{1,4}|#|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)])(?: +|$)/;
const FIELD = /^:([^:`\s][^:`]*):(?: +|$)/;
const DIRECTIVE = /^\.\. +([\w.+:-]+?) ?::(?: +(.*)|$)/;
const SUBSTITUTION = /^\.\. +\|([^|]+)\| +([\w-]+):: *(.*)/;
const TRANSITION = /^([^\w\s])\1{3,}$/;

/** The blocks of one construct, and the line after it. */
type Step = [blocks: Block[], end: number];

/** One pass over a document and all that it includes. It adds to `definitions` as it meets them. */
export class Parser implements RstReading {
  readonly labels: string[] = [];
  readonly generated = new Set<string>();
  readonly warnings: string[] = [];
  private readonly chapters = new Set<string>();
  private readonly numbering = new Numbering();

  constructor(
    readonly included: IncludedFiles,
    private readonly definitions: Definitions,
    /** The blocks of a chapter in Markdown, which Sphinx reads too. */
    private readonly markdown: (bytes: Uint8Array, path: string) => Block[],
  ) {}

  document(text: string, file: string, from: Pick<Place, "main" | "includes" | "headings">): Block[] {
    this.chapters.add(file);
    const lines = linesOf(text);
    const styles: string[] = [];
    for (let at = 0; at < lines.length; at++) {
      const heading = headingAt(lines, at);
      if (heading) styles.push(heading.style);
      at = heading ? heading.end - 1 : at;
    }
    const hasTitle = styles.lastIndexOf(styles[0] ?? "") === 0;
    if (lines.some((line) => /^\.\. +(?:sectnum|section-numbering)::/.test(line)))
      from.headings.numberedFrom ??= from.headings.base + 1 + Number(hasTitle);
    return this.body(lines, { ...from, file, depth: 0, nesting: 0 });
  }

  chapter(path: string, { main, includes }: Place, headings: Headings): Block[] {
    if (this.chapters.has(path)) return [];
    if (!path.endsWith(".md"))
      return this.document(this.included.text(path, includes + 1), path, { main, includes: includes + 1, headings });
    this.chapters.add(path);
    return this.markdown(this.included.open(path, includes + 1), path).map((block) =>
      block.kind === "heading" ? this.heading(block.text, headings.base + block.level, headings) : block,
    );
  }

  inline(source: string): string {
    return inlineText(source, this.definitions);
  }

  nameTarget(target: { title: string; number?: string }): void {
    for (const label of this.labels.splice(0)) this.definitions.targets.set(label.toLowerCase(), target);
  }

  table({ rows, headerRows }: SourceTable, place: Place): Block[] {
    const inside = { ...place, nesting: place.nesting + 1 };
    const cells = rows.map((row) =>
      row.map(({ lines, ...spans }) => ({ ...spans, text: flatten(this.body(dedent(lines), inside)) })),
    );
    return cells.length > 0 ? [{ kind: "table", ...gridOf(cells, headerRows, place.file), depth: place.depth }] : [];
  }

  body(lines: string[], place: Place): Block[] {
    checkNesting(place.nesting, place.file);
    const found: Block[][] = [];
    let count = 0;
    for (let at = endOf(lines, 0, (line) => !line); at < lines.length;) {
      const item = this.item(lines, at, place, count + 1);
      count = item ? item.number : 0;
      const [blocks, end] = item?.step ?? this.construct(lines, at, place);
      found.push(blocks);
      at = endOf(lines, end, (line) => !line);
    }
    return found.flat();
  }

  private heading(title: string, level: number, { numberedFrom = Infinity }: Headings): Block {
    const number = level >= numberedFrom ? this.numbering.next(level - numberedFrom) : undefined;
    this.nameTarget({ title, number: number ?? splitHeading(title).number ?? undefined });
    return { kind: "heading", text: number ? `${number} ${title}` : title, level, depth: 0 };
  }

  private inside(lines: string[], place: Place): Block[] {
    return this.body(lines, { ...place, depth: place.depth + 1, nesting: place.nesting + 1 });
  }

  /** `next` is the number that "#." stands for. */
  private item(lines: string[], at: number, place: Place, next: number): { step: Step; number: number } | null {
    const [line = "", below = ""] = [lines[at], lines[at + 1]];
    const [opening, written] = BULLET.exec(line) ?? ENUMERATOR.exec(line) ?? [];
    // "A. Smith wrote" goes on at the margin.
    const isProse = written && !isIndented(below) && !ENUMERATOR.test(below);
    if (opening === undefined || isProse || headingAt(lines, at)) return null;
    const end = endOf(lines, at + 1, isIndented);
    const [first, ...rest] = this.inside(
      hanging(line.slice(opening.length), lines.slice(at + 1, end), opening.length),
      place,
    );
    const marker = written?.replace("#", String(next));
    const blocks = first
      ? [first.kind === "paragraph" ? { ...first, kind: "item" as const, marker } : first, ...rest]
      : [];
    return { step: [blocks, end], number: Number(/\d+/.exec(marker ?? "")?.[0] ?? 0) };
  }

  private construct(lines: string[], at: number, place: Place): Step {
    const line = lines[at] ?? "";
    const { depth, headings } = place;
    if (line.startsWith(" ")) {
      const end = endOf(lines, at, isIndented);
      return [this.inside(dedent(lines.slice(at, end)), place), end];
    }
    const heading = headingAt(lines, at);
    if (heading)
      return [[this.heading(this.inline(heading.title), headings.open(heading.style), headings)], heading.end];
    if (/^(?:\.\.|__)(?: |$)/.test(line)) {
      // Two dots alone, and then a blank line, end what stands before them.
      const end = line === ".." && !lines[at + 1] ? at + 1 : endOf(lines, at + 1, isIndented);
      return [this.explicit(line, lines.slice(at + 1, end), place), end];
    }
    this.labels.length = 0;
    if (TRANSITION.test(line) && !lines[at + 1]) return [[], at + 1];
    if (GRID_BORDER.test(line)) {
      const end = endOf(lines, at, (each) => /^[+|]/.test(each));
      const table = gridTable(lines.slice(at, end));
      if (table) return [this.table(table, place), end];
      this.warnings.push(`A table in ${place.file} has borders that do not line up, and was read as text.`);
      const text = this.inline(
        lines
          .slice(at, end)
          .join(" ")
          .replace(/\+[-=+]{2,}|\|/g, " "),
      );
      return [text ? [{ kind: "paragraph", text, depth }] : [], end];
    }
    const tableEnd = SIMPLE_BORDER.test(line) ? simpleTableEnd(lines, at) : null;
    if (tableEnd) return [this.table(simpleTable(lines.slice(at, tableEnd)), place), tableEnd];
    const [opening, field] = FIELD.exec(line) ?? [];
    if (opening && field) {
      const end = endOf(lines, at + 1, isIndented);
      return [
        this.body([`${field}: ${line.slice(opening.length)}`, ...dedent(lines.slice(at + 1, end))], {
          ...place,
          nesting: place.nesting + 1,
        }),
        end,
      ];
    }
    return this.paragraph(lines, at, place);
  }

  private paragraph(lines: string[], at: number, { depth }: Place): Step {
    const isLineBlock = /^\|(?: |$)/.test(lines[at] ?? "");
    const end = endOf(lines, at + 1, (line) => (isLineBlock ? line !== "" : !isIndented(line)));
    const own = lines.slice(at, end);
    if (own[0]?.startsWith(">>> ")) return [[{ kind: "code", text: own.join("\n"), depth }], end];
    const source = own.map((line) => (isLineBlock ? line.replace(/^\|/, "") : line)).join(" ");
    const text = this.inline(source.replace(/(?:^| )::$/, "").replace(/::$/, ":"));
    const blocks: Block[] = text ? [{ kind: "paragraph", text, depth }] : [];
    if (!source.endsWith("::")) return [blocks, end];
    const codeEnd = endOf(lines, end, isIndented);
    const code = dedent(lines.slice(end, codeEnd)).join("\n").replace(/^\n+/, "").trimEnd();
    return [code ? [...blocks, { kind: "code", text: code, depth }] : blocks, codeEnd];
  }

  /** What opens with two dots: a directive, a definition, a footnote, or else a comment. */
  private explicit(line: string, rest: string[], place: Place): Block[] {
    const [, name, argument = ""] = DIRECTIVE.exec(line) ?? [];
    if (name && !name.startsWith("_")) return directiveBlocks(name.toLowerCase(), [argument, ...rest], place, this);
    const [, label] = /^\.\. +_`?([^`]+)`?:$/.exec(line) ?? [];
    if (label) this.labels.push(label);
    const [, substitution, kind, value = ""] = SUBSTITUTION.exec(line) ?? [];
    if (substitution && kind !== "date")
      this.definitions.substitutions.set(
        substitution.toLowerCase(),
        kind === "replace" ? [value, ...rest].join(" ").trim() : kind === "unicode" ? charactersOf(value) : " ",
      );
    const [, footnote] = /^\.\. +(\[[^\]\s]+\](?: .*|$))/.exec(line) ?? [];
    if (footnote) return this.body([footnote, ...dedent(rest)], { ...place, nesting: place.nesting + 1 });
    // Text that is indented under a label is no part of it.
    return label && !rest[0] ? this.inside(dedent(rest), place) : [];
  }
}

/** An item's lines, from its text's own margin. */
function hanging(first: string, rest: string[], margin: number): string[] {
  const isAligned = first !== "" && rest.every((line) => !line.slice(0, margin).trim());
  return [first, ...(isAligned ? rest.map((line) => line.slice(margin)) : dedent(rest))];
}

function charactersOf(codes: string): string {
  return codes
    .replace(/ \.\. .*/, "")
    .replace(/ *(?:0x|U\+|\\?[xu]|&#x)([\da-f]{2,5});? */gi, (_, code: string) =>
      String.fromCodePoint(Number.parseInt(code, 16)),
    );
}
