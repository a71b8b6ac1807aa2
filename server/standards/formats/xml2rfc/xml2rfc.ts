import { InputError } from "@/server/platform/errors";
import type { ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { flowOf } from "@/server/standards/formats/html/flow";
import { numeral } from "@/server/standards/formats/markup/numerals";
import { type Element, type Node, childAt, childrenOf, element, rawText } from "@/server/standards/formats/markup/tree";
import { squeeze } from "@/server/standards/text";
import { Targets } from "./targets";

const NOT_TEXT = /^(?:toc|iref|cref|author|displayreference|reference|referencegroup|svg)$/;
const COUNTER_STYLES: Record<string, string | undefined> = { d: "1", c: "a", C: "A", i: "i", I: "I" };
const V2_LIST_FORMATS: Record<string, string | undefined> = { numbers: "%d.", letters: "%c." };

/** Versions 2 (RFC 7749) and 3 (RFC 7991) of the vocabulary. */
export function readTree(rfc: Element, fileName: string, { edition }: ReaderOptions): Reading {
  const front = childAt(rfc, "front");
  const series = childrenOf(front, "seriesInfo").find(({ attributes }) => attributes.name === "RFC");
  const number = rfc.attributes.number ?? series?.attributes.value;
  const parts = [
    ...childrenOf(front).filter(({ name }) => /^(?:abstract|note|boilerplate)$/.test(name)),
    ...childrenOf(rfc).filter((part) => part !== front),
  ];
  const html = new Translation(new Targets(rfc), fileName).of(parts, 1);
  return {
    title: squeeze(rawText(childAt(front, "title"))),
    designation: number && `RFC ${number}`,
    blocks: flowOf(html, { fileName, edition }),
  };
}

/** Into the elements of HTML, with which version 3 shares its lists and tables. */
class Translation {
  private readonly counters = new Map<string, number>();

  constructor(
    private readonly targets: Targets,
    private readonly fileName: string,
  ) {}

  of(nodes: Node[], level: number): Node[] {
    return nodes.flatMap((node) => (typeof node === "string" ? node : this.translate(node, level)));
  }

  private translate(node: Element, level: number): Node | Node[] {
    const { name, attributes } = node;
    const content = (): Node[] => this.of(node.children, level);
    if (NOT_TEXT.test(name)) return [];
    switch (name) {
      case "abstract":
      case "note":
      case "section":
      case "references":
        return this.section(node, level);
      case "include":
        throw new InputError(
          `${this.fileName} includes ${attributes.href ?? "another file"}, which Onus never fetches. Run "xml2rfc --expand" and add the result.`,
        );
      case "t":
      case "preamble":
      case "postamble":
        return element("div", content());
      case "aside":
        return element("blockquote", content());
      case "artwork":
      case "sourcecode":
        return element("pre", content());
      case "figure":
      case "table": {
        const caption = childrenOf(node, "name").map((title) => element("div", this.of(title.children, level)));
        const body = node.children.filter((child) => typeof child === "string" || child.name !== "name");
        return [element(name, this.of(body, level)), ...caption];
      }
      case "texttable":
        return this.textTable(node, level);
      case "list":
      case "ol":
        return this.list(node, level);
      case "vspace":
        return Number(attributes.blankLines) > 0 ? element("hr", []) : " ";
      case "xref":
      case "relref":
        return this.targets.textOf(node, squeeze(content().map(rawText).join("")));
      case "eref":
        return rawText(node).trim() ? content() : (attributes.target ?? "");
      case "contact":
        return attributes.fullname ?? "";
      default:
        return element(name, content(), { rowspan: attributes.rowspan, colspan: attributes.colspan });
    }
  }

  private section(node: Element, level: number): Node[] {
    const name = childAt(node, "name");
    const title = name
      ? this.of(name.children, level)
      : [node.attributes.title ?? (node.name === "abstract" ? "Abstract" : "")];
    const target = this.targets.numbers.get(node);
    const number = !target ? "" : `${/^[A-Z]+$/.test(target.number) ? "Appendix " : ""}${target.number}. `;
    const body = node.children.filter(
      (child) =>
        child !== name && (node.name !== "references" || typeof child === "string" || child.name !== "include"),
    );
    return [element(`h${level}`, [number, ...title]), element("div", this.of(body, level + 1))];
  }

  private list(node: Element, level: number): Element {
    const { style = "", type = "1", start } = node.attributes;
    const items = childrenOf(node);
    if (style === "hanging") {
      const entry = (item: Element): Node[] => [
        element("dt", [item.attributes.hangText ?? ""]),
        element("dd", this.of(item.children, level)),
      ];
      return element("dl", items.flatMap(entry));
    }
    const v3Format = type.length > 1 ? type : `%${{ a: "c", A: "C", i: "i", I: "I" }[type] ?? "d"}.`;
    const format = node.name === "ol" ? v3Format : (V2_LIST_FORMATS[style] ?? /^format (.*)/.exec(style)?.[1]);
    const counter = node.attributes.group ?? node.attributes.counter ?? (style.startsWith("format") ? style : "");
    const first = Number.parseInt(start ?? "", 10) || (this.counters.get(counter) ?? 1);
    if (counter) this.counters.set(counter, first + items.length);

    const translated = items.map((item, at) => {
      const marker = format?.replace(/%([dcCiI])/, (_, sign: string) => numeral(first + at, COUNTER_STYLES[sign]));
      const content = this.of(item.children, level);
      // "REQ-4:" is a label, which belongs to the text, where "4." only counts.
      const isLabel = /\p{L}/u.test(format?.replace(/%./g, "") ?? "");
      return isLabel ? element("li", [`${marker} `, ...unwrapFirst(content)]) : element("li", content, { marker });
    });
    return element("ul", translated);
  }

  private textTable(node: Element, level: number): Node[] {
    const cells = (name: string, as: string): Element[] =>
      childrenOf(node, name).map((cell) => element(as, this.of(cell.children, level)));
    const [header, body] = [cells("ttcol", "th"), cells("c", "td")];
    const rows = [element("tr", header)];
    const width = Math.max(1, header.length);
    for (let at = 0; at < body.length; at += width) rows.push(element("tr", body.slice(at, at + width)));
    const around = (name: string): Node[] => this.of(childrenOf(node, name), level);
    return [...around("preamble"), element("table", rows), ...around("postamble")];
  }
}

/** Lets the first paragraph run on from what stands before it. */
function unwrapFirst(nodes: Node[]): Node[] {
  const first = nodes.find((node) => rawText(node).trim());
  return nodes.flatMap((node) =>
    node === first && typeof node !== "string" && node.name === "div" ? node.children : node,
  );
}
