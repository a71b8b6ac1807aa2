import MarkdownIt, { type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";
import type { Edition } from "@/server/standards/edition";
import { spellScripts } from "@/server/standards/scripts";
import { squeeze } from "@/server/standards/text";
import type { Block, ReaderOptions, Reading, TableBlock } from "./blocks";
import { flowOf } from "./html/flow";
import { parseHtml } from "./html/parse-html";
import { COMMENT, inlineText, isContentsEntry, withoutTags } from "./markdown-inline";
import { decodeStandard } from "./markup/decode";
import { checkNesting } from "./markup/nesting";

// The parser's own limit of 100 levels drops text silently, and Onus's lower one is met first.
const parser = new MarkdownIt({ html: true }).use(footnotes).disable(["footnote_tail", "footnote_inline"]);

const FRONT_MATTER = /^\n*---\n(?=(?:#.*\n)*[\w-]+:)([^]*?)\n---(?:\n|$)/;
const BLOCK_TAG = /<\/?(?:p|div|li|[uod]l|d[dt]|tr|table|h[1-6]|details|summary|section|blockquote|pre)\b[^<>]*>/i;
const CONTAINER = /^(?:blockquote|footnote_reference|bullet_list|ordered_list)_/;

export function read(bytes: Uint8Array, fileName: string, { edition }: ReaderOptions): Reading {
  const text = decodeStandard(bytes, fileName)
    .split(/\r*\n|\r/)
    .map((line) => line.trimEnd().replace(/[\u00a0\u202f]/g, " "))
    .join("\n");
  const [frontMatter = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  const title = /^title: +["']?(.*?)["']?$/m.exec(fields)?.[1];
  return { title, blocks: blocksOf(text.slice(frontMatter.length), fileName, edition) };
}

function blocksOf(source: string, fileName: string, edition: Edition): Block[] {
  const tokens = parser.parse(source, {});
  const lines = source.split("\n");
  const blocks: Block[] = [];
  /** For each open list or quotation, the next item's number, or what else it is. */
  const open: (number | "bullets" | "quotation")[] = [];
  let marker: string | undefined;

  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    const { type, content } = token;
    const place = { depth: open.length, quoted: open.includes("quotation") };
    const { depth } = place;
    const opensItem = tokens[at - (type === "inline" ? 2 : 1)]?.type === "list_item_open";
    const addProse = (text: string): void => {
      if (text)
        blocks.push(opensItem ? { kind: "item", text, marker, ...place } : { kind: "paragraph", text, ...place });
    };

    if (CONTAINER.test(type)) {
      if (token.nesting < 0) open.pop();
      else
        open.push(
          token.tag === "ol" ? Number(token.attrGet("start") ?? 1) : token.tag === "ul" ? "bullets" : "quotation",
        );
      checkNesting(open.length, fileName);
    } else if (type === "list_item_open") {
      const number = open.at(-1);
      marker = typeof number === "number" ? `${number}.` : undefined;
      if (typeof number === "number") open[depth - 1] = number + 1;
    } else if (type === "inline") {
      const level = /^h(\d)$/.exec(tokens[at - 1]?.tag ?? "")?.[1];
      const text = inlineText(token, fileName, edition);
      if (level)
        blocks.push({ kind: "heading", text: text.replace(/ ?\{#[\w-]+\}$/, ""), level: Number(level), depth });
      else if (!(opensItem && isContentsEntry(token, edition))) addProse(text);
    } else if (type === "fence" || type === "code_block") {
      blocks.push({ kind: "code", text: content.replace(/\n$/, ""), depth });
    } else if (type === "table_open") {
      const start = at;
      while (tokens[at] && tokens[at]?.type !== "table_close") at += 1;
      blocks.push({ ...tableOf(tokens.slice(start, at), lines, fileName, edition), depth });
    } else if (type === "html_block") {
      const end = htmlTableEnd(tokens, at);
      if (end === null)
        for (const part of content.replace(COMMENT, "").split(BLOCK_TAG))
          addProse(squeeze(spellScripts(withoutTags(part, edition))));
      else {
        const html = parser.renderer.render(tokens.slice(at, end + 1), parser.options, {});
        for (const block of flowOf(parseHtml(html, fileName).root.children, { fileName, edition, ...place }))
          blocks.push(block);
        at = end;
      }
    }
  }
  return blocks;
}

function tableOf(tokens: Token[], lines: string[], fileName: string, edition: Edition): Omit<TableBlock, "depth"> {
  const rows: string[][] = [];
  let line = "";
  for (const token of tokens) {
    const row = rows.at(-1) ?? [];
    if (token.type === "tr_open") {
      rows.push([]);
      line = lines[token.map?.[0] ?? -1] ?? "";
    } else if (token.type === "inline") row.push(inlineText(token, fileName, edition));
    else if (token.type === "tr_close") {
      // The parser drops the cells that a row has beyond its header's.
      const surplus = line
        .replace(/^[\s>]*\|?|(?<!\\)\|$/g, "")
        .split(/(?<!\\)\|/)
        .slice(row.length);
      for (const inline of surplus.flatMap((cell) => parser.parseInline(cell, {})))
        row.push(inlineText(inline, fileName, edition));
    }
  }
  return { kind: "table", header: rows[0] ?? [], rows: rows.slice(1) };
}

/** The token that closes the HTML table which opens at `start`. Blank lines let Markdown stand in its cells. */
function htmlTableEnd(tokens: Token[], start: number): number | null {
  let [open, seen] = [0, false];
  for (let at = start, token = tokens[at]; token && token.level >= (tokens[start]?.level ?? 0); token = tokens[++at]) {
    if (token.type !== "html_block") continue;
    for (const [, closing] of token.content.replace(COMMENT, "").matchAll(/<(\/?)table\b/gi)) {
      open += closing ? -1 : 1;
      seen ||= !closing;
    }
    if (!seen) return null;
    if (token.level > (tokens[start]?.level ?? 0)) continue;
    // A second table that opens before the first has closed is nested; past a few, the first was never closed.
    if (open <= 0) return at;
    if (open > 4) break;
  }
  return start;
}
