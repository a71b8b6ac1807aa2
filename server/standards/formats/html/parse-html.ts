import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse } from "parse5";
import { type Element, type Node, checkTreeSize, element } from "@/server/standards/formats/markup/tree";

export interface ParsedHtml {
  root: Element;
  /** The elements that were still open at the end. */
  unclosed: string[];
}

export function parseHtml(source: string, fileName: string): ParsedHtml {
  const unclosed: string[] = [];
  let elements = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush: ({ tagName }) => checkTreeSize(unclosed.push(tagName), ++elements, fileName),
    onItemPop: ({ tagName }) => void unclosed.splice(unclosed.lastIndexOf(tagName), 1),
  };
  const { childNodes } = parse(source, { treeAdapter, scriptingEnabled: false });
  return { root: element("", childNodes.flatMap(nodesOf)), unclosed };
}

function nodesOf(node: DefaultTreeAdapterMap["childNode"]): Node[] {
  if ("value" in node) return [node.value];
  if (!("tagName" in node)) return [];
  const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
  return [element(node.tagName, node.childNodes.flatMap(nodesOf), attributes)];
}
