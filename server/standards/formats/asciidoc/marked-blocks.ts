import type { AbstractBlock } from "@asciidoctor/core";
import { EXPLAINS, NOTE_OPENING } from "@/server/standards/formats/markup/notes";
import { type Element, type Node, childrenOf, element, findAll, rawText } from "@/server/standards/formats/markup/tree";

// Asciidoctor's HTML drops the attributes in which publishers keep their ids, and lays an admonition out as a table.

const METANORMA = /^(?:requirement|recommendation|permission)$/;

type Rewrite = (node: Element) => Element;

const paragraph = (text: string): Element => element("p", [text]);
const classesOf = (node: Node): string[] => (typeof node === "string" ? [] : (node.attributes.class?.split(" ") ?? []));
const childOf = (node: Element, name: string): Element | undefined =>
  childrenOf(node).find((child) => classesOf(child).includes(name));

/** As the boxed table that Metanorma prints. */
function boxed(node: Element, kind: string, identifier: string): Element {
  const row = (name: string, content: Node[]): Element =>
    element("tr", [element("td", [name]), element("td", content)]);
  const parts = childrenOf(childOf(node, "content") ?? node);
  const rows = parts.flatMap((part, at) => {
    if (at > 0 || !classesOf(part).includes("dlist")) return row("statement", [part]);
    const entries = childrenOf(findAll(part, "dl")[0]);
    return entries.flatMap((entry, index) =>
      entry.name === "dd" ? row(rawText(entries[index - 1]).trim(), entry.children) : [],
    );
  });
  const head = element("thead", [row(kind.charAt(0).toUpperCase() + kind.slice(1), [identifier])]);
  // Editors give the identifier again as the label.
  const isRepeat = (each: Element): boolean =>
    /^label\s*\//.test(rawText(each)) && rows.some((other) => rawText(other).startsWith("identifier"));
  return element("table", [head, ...rows.filter((each) => !isRepeat(each))]);
}

function rewriteOf(block: AbstractBlock): Rewrite | undefined {
  const attribute = (name: string): string => {
    const value: unknown = block.getAttribute(name);
    return typeof value === "string" ? value : "";
  };
  const [id, kind] = [attribute("oft-sid"), attribute("style")];
  if (id) return (node) => element("div", [paragraph(id), node, paragraph(`Needs: ${attribute("oft-needs") || "-"}`)]);
  if (METANORMA.test(kind)) return (node) => boxed(node, kind, attribute("identifier") || attribute("label"));
  return undefined;
}

function withoutLayout(admonition: Element, kind: string): Element {
  const body = element("div", findAll(admonition, "td")[1]?.children ?? admonition.children);
  const paragraphs = findAll(body, "p");
  if (EXPLAINS.test(kind))
    for (const { children } of paragraphs.length > 0 ? paragraphs : [body])
      children.splice(children.findLastIndex((child) => classesOf(child).includes("title")) + 1, 0, NOTE_OPENING);
  return body;
}

/** Gives some blocks a role before they are converted, and returns what rewrites their HTML. */
export function markBlocks(blocks: AbstractBlock[]): (node: Node) => Node {
  const rewrites = new Map<string, Rewrite>();
  for (const block of blocks) {
    const [rewrite, role] = [rewriteOf(block), `onus-block-${rewrites.size}`];
    if (!rewrite) continue;
    rewrites.set(role, rewrite);
    block.addRole(role);
  }
  const rewritten = (node: Node): Node => {
    if (typeof node === "string") return node;
    const [own, classes] = [{ ...node, children: node.children.map(rewritten) }, classesOf(node)];
    const plain = classes[0] === "admonitionblock" ? withoutLayout(own, classes[1] ?? "") : own;
    return classes.reduce((each, name) => rewrites.get(name)?.(each) ?? each, plain);
  };
  return rewritten;
}
