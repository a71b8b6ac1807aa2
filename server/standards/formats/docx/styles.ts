import { type Element, childAt, childrenOf } from "@/server/standards/formats/markup/tree";
import { isOn } from "@/server/standards/formats/office";

const MAX_INHERITANCE = 32;

export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  return childAt(parent, ...path)?.attributes.val;
}

export interface ParagraphStyle {
  /** The paragraph's own style first, then those that it is based on. */
  ids: string[];
  /** Word keeps the names of its own styles in English, whatever the language of their ids. */
  names: string[];
  property: (...path: string[]) => string | undefined;
}

export class Styles {
  private readonly byId: Map<string | undefined, Element>;

  constructor(root: Element | undefined) {
    this.byId = new Map(childrenOf(root, "style").map((style) => [style.attributes.styleId, style]));
  }

  of(paragraph: Element): ParagraphStyle {
    const ids = this.ancestry(valueAt(paragraph, "pPr", "pStyle"));
    const holders = [paragraph, ...ids.map((each) => this.byId.get(each))];
    return {
      ids,
      names: ids.map((each) => (valueAt(this.byId.get(each), "name") ?? each).toLowerCase()),
      property: (...path) => holders.map((holder) => valueAt(holder, "pPr", ...path)).find(Boolean),
    };
  }

  /** Whether a run is raised or lowered, by its own formatting or by its character style. */
  alignmentOf(run: Element): string | undefined {
    return this.propertyOf(run, "vertAlign")?.attributes.val;
  }

  /** Whether a property such as `strike` is switched on for a run. */
  has(run: Element, name: string): boolean {
    return isOn(this.propertyOf(run, name));
  }

  private propertyOf(run: Element, name: string): Element | undefined {
    const holders = [run, ...this.ancestry(valueAt(run, "rPr", "rStyle")).map((id) => this.byId.get(id))];
    return holders.map((holder) => childAt(holder, "rPr", name)).find(Boolean);
  }

  private ancestry(own: string | undefined): string[] {
    const ids: string[] = [];
    for (let id = own; id && ids.length < MAX_INHERITANCE; id = valueAt(this.byId.get(id), "basedOn")) ids.push(id);
    return ids;
  }
}
