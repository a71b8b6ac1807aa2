import { InputError } from "@/server/platform/errors";

/** An element of XML or HTML. Names carry no namespace prefix. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
}
export type Node = Element | string;

const MAX_ELEMENT_DEPTH = 256;
const MAX_ELEMENTS = 5_000_000;

export function element(name: string, children: Node[], attributes: Element["attributes"] = {}): Element {
  return { name, attributes, children };
}

export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== "string" && (name === undefined || node.name === name),
  );
}

export function childAt(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => childrenOf(at, name)[0], parent);
}

/** The outermost matches, in document order. */
export function findAll(parent: Element | undefined, name: string | RegExp): Element[] {
  return childrenOf(parent).flatMap((child) =>
    (typeof name === "string" ? child.name === name : name.test(child.name)) ? [child] : findAll(child, name),
  );
}

export function rawText(node: Node | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(rawText).join("") ?? "");
}

/** Called as a parser opens each element, so that the refusal comes before the cost. */
export function checkTreeSize(depth: number, elements: number, fileName: string): void {
  if (depth > MAX_ELEMENT_DEPTH)
    throw new InputError(`${fileName} nests elements more than ${MAX_ELEMENT_DEPTH} levels deep.`);
  if (elements > MAX_ELEMENTS)
    throw new InputError(`${fileName} has more than the limit of ${MAX_ELEMENTS / 1e6} million elements.`);
}
