import { InputError } from "@/server/platform/errors";
import type { Edition } from "@/server/standards/edition";
import type { Block, ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { flatten } from "@/server/standards/formats/markup/flatten";
import { type Cell, gridOf, spanOf } from "@/server/standards/formats/markup/grid";
import { type Element, childAt, childrenOf, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { type Part, isOn, openOffice } from "@/server/standards/formats/office";
import { marked, scriptNamed, spellScripts } from "@/server/standards/scripts";
import { squeeze } from "@/server/standards/text";
import { Numbering } from "./numbering";
import { type ParagraphStyle, Styles, valueAt } from "./styles";

const CONTENTS_STYLE = /^(?:toc ?\d|toc ?heading|table of figures|index \d)$/;
const CODE_STYLE = /\b(?:source ?code|code|preformatted|verbatim)\b(?! of)/;
/** `Fallback` repeats a drawing for older readers, and `instrText` is the formula of a field. */
const NOT_TEXT = /^(?:pPr|rPr|del|moveFrom|instrText|Fallback)$/;
const CHARACTERS = new Map([
  ["tab", " "],
  ["ptab", " "],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);
/** The Symbol font's signs that change what a requirement says. */
const SYMBOLS = new Map(
  Object.entries({
    A3: "≤",
    B3: "≥",
    B9: "≠",
    B1: "±",
    B4: "×",
    B0: "°",
    "6D": "µ",
    "3C": "<",
    "3E": ">",
    "3D": "=",
    "2D": "-",
  }),
);

export async function read(bytes: Uint8Array, fileName: string, { edition }: ReaderOptions): Promise<Reading> {
  const main = await openOffice(bytes, fileName, "document", "a Word document");
  if (findAll(main.root, "altChunk").length > 0)
    throw new InputError(
      `${fileName} embeds another document that is not merged yet. Open it in Word and save it again.`,
    );
  const body = new Body(main, fileName, edition);
  const blocks = body.read(main.root);
  const isTracked = findAll(main.root, /^(?:ins|del|moveFrom|moveTo)$/).length > 0;
  const warnings = isTracked ? [`${fileName} has tracked changes. It was read as if all were accepted.`] : [];
  return { title: body.title, blocks, warnings };
}

class Body {
  title: string | undefined;
  private readonly styles: Styles;
  private readonly numbering: Numbering;
  private readonly notes = new Map<string, Element>();
  /** Notes and text boxes wait for the end of their section, so that they part no list from its lead-in. */
  private readonly asides: Element[] = [];

  constructor(
    main: Part,
    private readonly fileName: string,
    private readonly edition: Edition,
  ) {
    this.styles = new Styles(main.linked("styles")?.root);
    this.numbering = new Numbering(main.linked("numbering")?.root);
    for (const kind of ["footnote", "endnote"])
      for (const note of childrenOf(main.linked(`${kind}s`)?.root, kind))
        this.notes.set(`${kind}Reference ${note.attributes.id}`, note);
  }

  read(document: Element): Block[] {
    const groups: Block[][] = [];
    const placeAsides = (count: number): void => {
      for (const aside of this.asides.splice(0, count)) groups.push([...this.blocksOf(aside)]);
    };
    let waiting = 0;
    for (const block of this.blocksOf(document)) {
      if (block.kind === "heading") placeAsides(waiting);
      groups.push([block]);
      waiting = this.asides.length;
    }
    while (this.asides.length > 0) placeAsides(Infinity);
    return groups.flat();
  }

  private *blocksOf(parent: Element): Generator<Block> {
    let carried = "";
    for (const node of findAll(parent, /^(?:p|tbl)$/)) {
      if (node.name === "tbl") {
        yield* this.paragraph(parent, carried);
        yield* this.table(node);
        carried = "";
        continue;
      }
      const text = carried + this.textOf(node);
      // Accepting the deletion of a paragraph's mark joins it to the next.
      const isJoined = childrenOf(childAt(node, "pPr", "rPr")).some(
        ({ name }) => name === "del" || name === "moveFrom",
      );
      carried = isJoined ? text : "";
      if (!isJoined) yield* this.paragraph(node, text);
    }
    yield* this.paragraph(parent, carried);
  }

  private paragraph(node: Element, runs: string): Block[] {
    const written = spellScripts(runs);
    const style = this.styles.of(node);
    const numbered = this.numbering.next(style);
    const [name = ""] = style.names;
    const text = squeeze(written);
    const withNumber = squeeze(`${numbered?.text ?? ""} ${text}`);
    if (!withNumber || CONTENTS_STYLE.test(name)) return [];
    if (name === "title") this.title ??= text;
    const level = headingLevel(style);
    if (level) return [{ kind: "heading", text: withNumber, level, depth: 0 }];
    if (CODE_STYLE.test(name)) return [{ kind: "code", text: written, depth: 0 }];
    if (numbered && text && !numbered.isLabel)
      return [{ kind: "item", text, marker: numbered.text || undefined, depth: numbered.level + 1 }];
    const quoted = /quote|block text/.test(name);
    const typed = /^[•·▪◦] ?/.exec(text)?.[0];
    if (typed) return [{ kind: "item", text: text.slice(typed.length), depth: 1 }];
    return [{ kind: "paragraph", text: withNumber, depth: Number(quoted || name.startsWith("list continue")), quoted }];
  }

  private table(table: Element): Block[] {
    const rows = findAll(table, "tr").filter((row) => !childAt(row, "trPr", "del"));
    const isFrame = rows.every((row) => findAll(row, "tc").length <= 1) && !rows.some(isHeaderRow);
    if (isFrame) return rows.flatMap((row) => [...this.blocksOf(row)]);

    const above = new Map<number, Cell>();
    const cells = rows.map((row) => {
      let column = Number(valueAt(row, "trPr", "gridBefore")) || 0;
      const line: Cell[] = column > 0 ? [{ text: "", rowSpan: 1, columnSpan: column }] : [];
      for (const node of findAll(row, "tc")) {
        const merge = childAt(node, "tcPr", "vMerge");
        const continued = merge && merge.attributes.val !== "restart" ? above.get(column) : undefined;
        const text = flatten([...this.blocksOf(node)]);
        const cell = { text, rowSpan: 1, columnSpan: spanOf(valueAt(node, "tcPr", "gridSpan")) };
        if (continued)
          Object.assign(continued, { rowSpan: continued.rowSpan + 1, text: `${continued.text} ${text}`.trim() });
        else line.push(cell);
        above.set(column, continued ?? cell);
        column += cell.columnSpan;
      }
      return line;
    });
    const headerRows = rows.findIndex((row) => !isHeaderRow(row));
    const grid = gridOf(cells, headerRows, this.fileName);
    const rowAsides = rows.slice(rows.length - grid.rows.length).map((row) => this.asideOf(row));
    return [{ kind: "table", ...grid, rowAsides, depth: 0 }];
  }

  /** Why a row or a paragraph requires nothing. One that is struck out only in part still does. */
  private asideOf(node: Element): string | null {
    const runs = findAll(node, /^(?:r|del)$/).filter((run) => /\S/.test(rawText(childAt(run, "t"))));
    const all = (...properties: string[]): boolean =>
      runs.length > 0 && runs.every((run) => properties.some((property) => this.styles.has(run, property)));
    if (all("strike", "dstrike")) return "struck out";
    return all("vanish") ? "hidden text" : null;
  }

  private textOf(node: Element): string {
    const { name, attributes } = node;
    if (name === "t") return rawText(node);
    if (name === "sym")
      return (attributes.font === "Symbol" && SYMBOLS.get(attributes.char?.slice(-2).toUpperCase() ?? "")) || "\ufffd";
    if (NOT_TEXT.test(name)) return "";
    const key = `${name} ${attributes.id}`;
    const aside = name === "txbxContent" ? node : this.notes.get(key);
    if (aside) {
      this.notes.delete(key);
      this.asides.push(aside);
      return "";
    }
    const text =
      CHARACTERS.get(name) ??
      childrenOf(node)
        .map((child) => this.textOf(child))
        .join("");
    const isPower = name === "sup" || (name === "r" && valueAt(node, "rPr", "vertAlign") === "superscript");
    const script = scriptNamed(name === "r" ? this.styles.alignmentOf(node) : name);
    return this.edition.since(2, marked(text, script), isPower && /^[\d(−-]|^[a-z]$/.test(text) ? `^${text}` : text);
  }
}

function headingLevel({ names, property }: ParagraphStyle): number | null {
  const outline = property("outlineLvl");
  const named = names.map((name) => /^heading ?([1-9])$/.exec(name)?.[1]).find(Boolean);
  // Outline level 9 is body text.
  if (outline !== undefined) return Number(outline) < 9 ? Number(outline) + 1 : null;
  return named ? Number(named) : null;
}

function isHeaderRow(row: Element): boolean {
  return isOn(childAt(row, "trPr", "tblHeader"));
}
