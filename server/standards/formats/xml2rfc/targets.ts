import { numeral } from "@/server/standards/formats/markup/numerals";
import { type Element, childAt, childrenOf, findAll, rawText } from "@/server/standards/formats/markup/tree";

export interface Target {
  /** "Section", "Appendix", "Table" or "Figure"; empty for an item of a list. */
  kind: string;
  number: string;
}

/** The numbers that xml2rfc gives to sections, tables and figures, and the text of references to them. */
export class Targets {
  readonly numbers = new Map<Element, Target>();
  private readonly anchors = new Map<string, Element>();
  private readonly displayed = new Map<string | undefined, string | undefined>();

  constructor(rfc: Element) {
    const back = childAt(rfc, "back");
    const sections = childrenOf(childAt(rfc, "middle"), "section");
    const references = childrenOf(back, "references");
    // Several lists of references are printed as the parts of one section.
    const grouped = references.length > 1 ? [{ name: "references", attributes: {}, children: references }] : references;
    this.numberSections([...sections, ...grouped], "Section", "");
    this.numberSections(childrenOf(back, "section"), "Appendix", "");
    const number = (kind: string, name: RegExp): void =>
      findAll(rfc, name)
        .filter((node) => node.name === "table" || node.attributes.anchor || rfc.attributes.version === "3")
        .forEach((node, at) => this.numbers.set(node, { kind, number: String(at + 1) }));
    number("Table", /^(?:text)?table$/);
    number("Figure", /^figure$/);
    for (const { attributes } of childrenOf(back, "displayreference"))
      this.displayed.set(attributes.target, attributes.to);
    this.index(rfc);
  }

  /** `content` is what the author wrote inside the element. */
  textOf({ attributes }: Element, content: string): string {
    const { target = "", format, section, derivedContent } = attributes;
    const node = this.anchors.get(target);
    const numbered = node && this.numbers.get(node);
    const isCitation = !node || /^reference(?:group)?$/.test(node.name);
    if (format === "none") return content;
    if (format === "title") return content || derivedContent || (node && titleOf(node)) || target;
    if (format === "counter") return content || derivedContent || numbered?.number || target;
    if (!isCitation) {
      const name = derivedContent || (numbered && `${numbered.kind} ${numbered.number}`.trim()) || target;
      return content && content !== name ? `${content} (${name})` : name;
    }
    const citation = `[${derivedContent || this.displayed.get(target) || target}]`;
    const cited = `${content} ${citation}`.trim();
    if (!section) return cited;
    const part = `${/^[A-Z](?:\.|$)/.test(section) ? "Appendix" : "Section"} ${section}`;
    const style = attributes.sectionFormat ?? attributes.displayFormat;
    if (style === "bare") return content && content !== section ? `${section} (${content})` : section;
    return style === "comma" ? `${cited}, ${part}` : style === "parens" ? `${cited} (${part})` : `${part} of ${cited}`;
  }

  private numberSections(sections: Element[], kind: string, prefix: string): void {
    sections
      .filter(({ attributes }) => !/^(?:false|no)$/.test(attributes.numbered ?? ""))
      .forEach((section, at) => {
        const printed = /^section-(?:appendix\.)?((?:\d+|[a-z])(?:\.\d+)*)$/i.exec(section.attributes.pn ?? "")?.[1];
        const number = printed?.toUpperCase() ?? prefix + numeral(at + 1, kind === "Appendix" && !prefix ? "A" : "1");
        this.numbers.set(section, { kind, number });
        this.numberSections(childrenOf(section, section.name), kind, `${number}.`);
      });
  }

  /** A reference to a paragraph names the section that holds it. */
  private index(node: Element, section?: Target): void {
    const own = this.numbers.get(node);
    const { anchor } = node.attributes;
    if (anchor) this.anchors.set(anchor, node);
    if (anchor && !own && section && node.name !== "section") this.numbers.set(node, section);
    for (const child of childrenOf(node)) this.index(child, node.name === "section" ? own : section);
  }
}

function titleOf(node: Element): string {
  return node.attributes.title ?? rawText(childAt(node, "name") ?? childAt(node, "front", "title"));
}
