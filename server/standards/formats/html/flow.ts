import type { Edition } from "@/server/standards/edition";
import type { Block } from "@/server/standards/formats/blocks";
import { flatten } from "@/server/standards/formats/markup/flatten";
import { gridOf, spanOf } from "@/server/standards/formats/markup/grid";
import { checkNesting } from "@/server/standards/formats/markup/nesting";
import { numeral } from "@/server/standards/formats/markup/numerals";
import { type Element, type Node, childrenOf, element, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { scriptMarks, scriptNamed, spellScripts } from "@/server/standards/scripts";
import { squeeze } from "@/server/standards/text";
import { isFurniture } from "./furniture";

const HEADING = /^h(\d+)$/;
const BREAKS_FLOW =
  /^(?:p|div|section|article|main|header|footer|aside|address|figure|figcaption|caption|details|summary|center|hr|dt|tr|td|th|fieldset|legend)$/;
const TYPED_BULLET = /^(?:[·•◦▪■\uf0a7\uf0b7]\s*|[o§-]\s*\u00a0{2}\s*)/;
const TYPED_NUMBER = /^(\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})[.)])\s+/i;

export interface Place {
  fileName: string;
  edition: Edition;
  depth: number;
  quoted: boolean;
}

/** The blocks of HTML content. Other markup is read by translating it into HTML's elements. */
export function flowOf(nodes: Node[], place: Pick<Place, "fileName" | "edition"> & Partial<Place>): Block[] {
  const flow = new Flow();
  flow.readApart(nodes, { depth: 0, quoted: false, ...place });
  return flow.blocks;
}

class Flow {
  readonly blocks: Block[] = [];
  private text = "";
  private afterBreak = false;
  /** The item whose first paragraph is still to come. */
  private item: { marker?: string } | null = null;

  readApart(nodes: Node[], place: Place): void {
    for (const node of nodes) this.read(node, place);
    this.endParagraph(place);
  }

  private read(node: Node, place: Place): void {
    if (typeof node === "string") return this.write(node);
    if (isFurniture(node)) return;
    const { name, children, attributes } = node;
    if (name === "br") {
      if (this.afterBreak) this.endParagraph(place);
      this.text += " ";
      this.afterBreak = true;
    } else if (/^(?:h\d+|pre|table|[uod]l|menu|li|dd|blockquote)$/.test(name) || BREAKS_FLOW.test(name)) {
      this.endParagraph(place);
      this.readBlock(node, place);
    } else if (/\brfc2119\b/.test(attributes.class ?? "")) this.write(rawText(node).toUpperCase());
    else {
      const [open, close] = marksAround(node);
      this.write(place.edition.since(2, open, name === "sup" ? firstEditionSign(node) : ""));
      const around = name === "q" ? '"' : name === "s" || name === "strike" ? "~~" : "";
      this.write(around);
      for (const child of place.edition.since(2, withMathScripts(node), children)) this.read(child, place);
      this.write(around + place.edition.since(2, close, ""));
    }
  }

  private readBlock(node: Element, place: Place): void {
    const { name, children } = node;
    const { depth } = place;
    const level = HEADING.exec(name)?.[1];
    if (level) {
      const text = flatten(flowOf(children, place));
      if (text) this.blocks.push({ kind: "heading", text, level: Number(level), depth });
    } else if (name === "pre") {
      const text = preformattedText(node, place.edition).replace(/^\n+/, "").trimEnd();
      if (text) this.blocks.push({ kind: "code", text, depth });
    } else if (name === "table") this.readTable(node, place);
    else if (/^(?:[uo]l|menu)$/.test(name)) this.readList(node, inside(place));
    else if (name === "li") this.readItem(node, undefined, inside(place));
    else if (name === "dl" || name === "dd") this.readApart(children, inside(place));
    else if (name === "blockquote") this.readApart(children, { ...inside(place), quoted: true });
    else if (name === "p") this.readParagraph(node, place);
    else this.readApart(children, place);
  }

  private readList({ name, attributes, children }: Element, place: Place): void {
    let number = Number.parseInt(attributes.start ?? "1", 10) || 0;
    for (const child of children) {
      if (typeof child === "string" || child.name !== "li") this.read(child, place);
      else if (!isFurniture(child)) {
        number = Number.parseInt(child.attributes.value ?? "", 10) || number;
        const counted = name === "ol" ? `${numeral(number++, attributes.type)}.` : undefined;
        this.readItem(child, child.attributes.marker ?? counted, place);
      }
    }
    this.endParagraph(place);
  }

  private readItem(node: Element, marker: string | undefined, place: Place): void {
    this.endParagraph(place);
    this.item = { marker };
    this.readApart(node.children, place);
    this.item = null;
  }

  /** Word exports a list as paragraphs, each with its bullet or number typed in. */
  private readParagraph({ attributes: { class: classes = "", style = "" }, children }: Element, place: Place): void {
    for (const child of children) this.read(child, place);
    const text = this.text.trimStart();
    const isListed = /MsoList/i.test(classes) || /mso-list:\s*l|text-indent:\s*-/.test(style);
    const typed = this.item ? null : (TYPED_BULLET.exec(text) ?? (isListed ? TYPED_NUMBER.exec(text) : null));
    if (!typed) return this.endParagraph(place);
    const inches = Number(/margin-left:\s*([\d.]+)in/.exec(style)?.[1] ?? 0);
    const level = Number(/\blevel(\d)/.exec(style)?.[1] ?? Math.min(9, Math.max(1, Math.round(inches * 2))));
    this.text = text.slice(typed[0].length);
    this.item = { marker: typed[1] };
    this.endParagraph({ ...place, depth: place.depth + level });
    this.item = null;
  }

  private readTable(table: Element, place: Place): void {
    const lines = childrenOf(table).flatMap((child) =>
      (child.name === "tr" ? [child] : childrenOf(child, "tr")).map((row) => ({
        cells: childrenOf(row).filter(({ name }) => name === "td" || name === "th"),
        inHead: child.name === "thead",
      })),
    );
    const isOneColumn = lines.every(({ cells }) => cells.length <= 1 && cells[0]?.name !== "th");
    const holdsSections = lines.some(({ cells }, at) => (at > 0 || lines.length === 1) && cells.some(hasHeading));
    if (isOneColumn || holdsSections || table.attributes.role === "presentation")
      return this.readApart(table.children, place);

    const cells = lines.map((line) =>
      line.cells.map(({ children, attributes: { rowspan, colspan } }) => ({
        text: flatten(flowOf(children, place)),
        rowSpan: rowspan === "0" ? lines.length : spanOf(rowspan),
        columnSpan: spanOf(colspan),
      })),
    );
    const headerRows = lines.findIndex((line) => !line.inHead && line.cells.some(({ name }) => name === "td"));
    this.blocks.push({ kind: "table", ...gridOf(cells, headerRows, place.fileName), depth: place.depth });
    // After the table, so that it does not part the table from its lead-in.
    this.readApart(childrenOf(table, "caption"), place);
  }

  private write(text: string): void {
    this.text += text;
    if (/\S/.test(text)) this.afterBreak = false;
  }

  private endParagraph({ depth, quoted }: Place): void {
    const text = this.text && squeeze(spellScripts(this.text));
    this.text = "";
    if (!text) return;
    this.blocks.push({ kind: this.item ? "item" : "paragraph", text, depth, quoted, ...this.item });
    this.item = null;
  }
}

export function preformattedText(pre: Element, edition: Edition): string {
  const textOf = (node: Node): string => {
    if (typeof node === "string") return node;
    const text = node.name === "br" ? "\n" : node.children.map(textOf).join("");
    return edition.since(2, marksAround(node).join(text), text);
  };
  return spellScripts(textOf(pre));
}

function marksAround({ name, attributes: { style = "" } }: Element): [string, string] {
  const script = scriptNamed(/vertical-align:\s*(\w+)/i.exec(style)?.[1]?.toLowerCase()) ?? scriptNamed(name);
  return script ? scriptMarks(script) : ["", ""];
}

/** MathML tells a script by its place: the base comes first. */
function withMathScripts(node: Element): Node[] {
  const names = /^m(sub)?(sup)?$/.exec(node.name)?.slice(1).filter(Boolean);
  if (!names) return node.children;
  return childrenOf(node).map((child, at) => element(names[at - 1] ?? "span", [child]));
}

function hasHeading(cell: Element): boolean {
  return findAll(cell, HEADING).length > 0;
}

function firstEditionSign(node: Element): string {
  return /^(?!(?:st|nd|rd|th)$)[\w(−-]/.test(rawText(node)) ? "^" : "";
}

function inside(place: Place): Place {
  checkNesting(place.depth + 1, place.fileName);
  return { ...place, depth: place.depth + 1 };
}
