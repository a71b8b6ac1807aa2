import type { ListItem, Nodes, RootContent } from "mdast";
import { decodeText } from "@/server/base/decode";
import { InputError } from "@/server/base/errors";
import { MAX_NESTING } from "@/server/standards/limits";
import { squeeze } from "@/server/standards/text";
import type { Block, Reading } from "./blocks";
import { parseMarkdown } from "./markdown-windows";

const DEEP_LINE = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|(?:[-*+]|\d{1,9}[.)])[ \t](?![-*]\s*$))){${MAX_NESTING + 1}}`,
  "m",
);
const BLOCK_TAG = /<\/?(?:p|div|li|[uod]l|d[dt]|tr|table|h[1-6]|details|summary|section|blockquote|pre)\b[^<>]*>/i;
const SPACING_TAG = /<\/?(?:br|hr|t[dh]|li|p)\b[^<>]*>/gi;
// Other angle brackets stay: standards write placeholders such as <length>.
const INLINE_TAG =
  /<\/?(?:a|b|i|u|em|strong|span|code|tt|kbd|su[bp]|img|mark|small|font|[uo]l|thead|tbody)(?:\s[^<>]*)?\/?>/gi;
const COMMENT = /<!--[^]*?(?:-->|$)/g;

interface Place {
  fileName: string;
  depth: number;
  quoted: boolean;
}

export function read(bytes: Uint8Array, fileName: string): Reading {
  const source = decodeText(bytes, fileName)
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd().replace(/[\u00a0\u202f]/g, " "))
    .join("\n");
  // The parser's time grows with the square of the nesting, so it must not see such a line.
  if (DEEP_LINE.test(source)) throw tooDeep(fileName);
  const reading: Reading = { blocks: [] };
  try {
    for (const node of parseMarkdown(source)) {
      if (node.type === "yaml") reading.title = /^title: +["']?(.*?)["']?$/m.exec(node.value)?.[1];
      for (const block of blocksOf(node, { fileName, depth: 0, quoted: false })) reading.blocks.push(block);
    }
  } catch (error) {
    // The parser recurses into inline markup before its depth can be counted.
    throw error instanceof RangeError ? tooDeep(fileName) : error;
  }
  return reading;
}

function blocksOf(node: RootContent, place: Place): Block[] {
  const { depth, quoted } = place;
  const textOf = (inline: Nodes): string => squeeze(inlineText(inline, place));
  const paragraph = (text: string): Block[] => (text ? [{ kind: "paragraph", text, depth, quoted }] : []);
  switch (node.type) {
    case "heading":
      return [{ kind: "heading", text: textOf(node).replace(/ ?\{#[\w-]+\}$/, ""), level: node.depth, depth }];
    case "paragraph":
      return paragraph(textOf(node));
    case "code":
      return [{ kind: "code", text: node.value, depth }];
    case "html":
      return node.value
        .replace(COMMENT, "")
        .split(BLOCK_TAG)
        .flatMap((part) => paragraph(squeeze(withoutTags(part))));
    case "blockquote":
    case "footnoteDefinition":
      return node.children.flatMap((child) => blocksOf(child, { ...inside(place), quoted: true }));
    case "list":
      return node.children.flatMap((item, index) =>
        itemBlocks(item, node.ordered ? `${(node.start ?? 1) + index}.` : undefined, inside(place)),
      );
    case "table": {
      const [header = [], ...rows] = node.children.map((row) => row.children.map(textOf));
      return [{ kind: "table", header, rows, depth }];
    }
    default:
      return [];
  }
}

function itemBlocks(item: ListItem, marker: string | undefined, place: Place): Block[] {
  return item.children.flatMap((child, index) => {
    if (index === 0 && isContentsEntry(child)) return [];
    return blocksOf(child, place).map((block) =>
      index === 0 && block.kind === "paragraph" ? { ...block, kind: "item", marker } : block,
    );
  });
}

/** A numbered link to a place in the same file, and nothing else. */
function isContentsEntry(node: RootContent): boolean {
  if (node.type !== "paragraph" || node.children.length !== 1) return false;
  const [link] = node.children;
  if (link?.type !== "link" || !link.url.startsWith("#")) return false;
  const [first] = link.children;
  return first?.type === "text" && /^(?:\S+\s)?\S{0,12}\d/.test(first.value);
}

function inlineText(node: Nodes, place: Place): string {
  const children = (): string =>
    "children" in node ? node.children.map((child) => inlineText(child, inside(place))).join("") : "";
  switch (node.type) {
    case "text":
      return node.value;
    case "inlineCode":
      return `\`${node.value}\``;
    case "break":
      return " ";
    case "html":
      return withoutTags(node.value.replace(COMMENT, ""));
    case "delete":
      return `~~${children()}~~`;
    case "linkReference":
      return node.referenceType === "shortcut" && /\d/.test(node.identifier) ? `[${children()}]` : children();
    default:
      return children();
  }
}

function withoutTags(html: string): string {
  return html.replace(SPACING_TAG, " ").replace(INLINE_TAG, "");
}

function inside(place: Place): Place {
  if (place.depth >= MAX_NESTING) throw tooDeep(place.fileName);
  return { ...place, depth: place.depth + 1 };
}

function tooDeep(fileName: string): InputError {
  return new InputError(`${fileName} nests lists, quotations or markup more than ${MAX_NESTING} levels deep.`);
}
