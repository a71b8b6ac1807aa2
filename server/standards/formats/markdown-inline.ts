import type { Token } from "markdown-it";
import type { Edition } from "@/server/standards/edition";
import { scriptMarks, spellScripts } from "@/server/standards/scripts";
import { squeeze } from "@/server/standards/text";
import { checkNesting } from "./markup/nesting";

const SPACING_TAG = /<\/?(?:br|hr|t[dh]|li|p)\b[^<>]*>/gi;
const INLINE_TAG =
  /<\/?(?:a|b|i|u|em|strong|span|code|tt|kbd|su[bp]|img|mark|small|font|[uo]l|thead|tbody)(?:\s[^<>]*)?\/?>/gi;
const SCRIPT_TAG = /^<(\/?)(su[bp])/;
export const COMMENT = /<!--[^]*?(?:-->|$)/g;

export function inlineText(inline: Token, fileName: string, edition: Edition): string {
  const tokens = inline.children ?? [];
  let [text, linkStart, depth] = ["", 0, 0];
  for (const { type, content, nesting } of tokens) {
    checkNesting((depth += nesting), fileName);
    if (type === "text") text += content;
    else if (type === "code_inline") text += `\`${content}\``;
    else if (type === "softbreak" || type === "hardbreak") text += " ";
    else if (type === "html_inline") text += withoutTags(content.replace(COMMENT, ""), edition);
    else if (type === "s_open" || type === "s_close") text += "~~";
    else if (type === "link_open") linkStart = text.length;
    else if (type === "link_close" && isCitation(text.slice(linkStart), inline.content))
      text = `${text.slice(0, linkStart)}[${text.slice(linkStart)}]`;
  }
  return squeeze(spellScripts(text));
}

/** "[RFC2119]" keeps its brackets, although a definition elsewhere makes it a link. */
function isCitation(label: string, source: string): boolean {
  const at = /\d/.test(label) ? source.indexOf(`[${label}]`) : -1;
  return at >= 0 && !/[([]/.test(source.charAt(at + label.length + 2));
}

/** Other angle brackets stay: standards write placeholders such as <length>. */
export function withoutTags(html: string, edition: Edition): string {
  return html.replace(SPACING_TAG, " ").replace(INLINE_TAG, (tag) => {
    const [, closing, name] = SCRIPT_TAG.exec(tag.toLowerCase()) ?? [];
    return name ? edition.since(2, scriptMarks(name === "sup" ? "^" : "_")[closing ? 1 : 0], "") : "";
  });
}

/** A numbered link to a place in the same file, and nothing else. */
export function isContentsEntry({ children }: Token, edition: Edition): boolean {
  const [open, first, ...rest] = children ?? [];
  return (
    open?.type === "link_open" &&
    (open.attrGet("href")?.startsWith("#") ?? false) &&
    rest.findIndex(({ type }) => type === "link_close") === rest.length - 1 &&
    first?.type === "text" &&
    /^(?:\S+\s)?\S{0,12}\d/.test(first.content) &&
    // OpenFastTrace links an item to those that it covers.
    edition.since(3, !/~\d/.test(first.content), true)
  );
}
