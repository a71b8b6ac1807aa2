import { stretchesOf } from "@/server/platform/collections";
import type { ProseBlock } from "@/server/standards/formats/blocks";
import { squeeze } from "@/server/standards/text";
import type { Line } from "./pages";

const MARKER = /^(?:([-*+o•])|(\d{1,3}[.)]|[a-z][.)]|[A-Z]\)|\((?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})\)))\s+(?=\S)/;

/** The words that the document spells whole, which tell a split word from a hyphenated one. */
export function vocabularyOf(source: string): Set<string> {
  const distinct = [...new Set(source.match(/\S+/g))].join(" ");
  return new Set(distinct.match(/\p{L}[\p{L}-]*/gu)?.map((word) => word.toLowerCase()));
}

export function proseBlocks(chunk: Line[], vocabulary: Set<string>): ProseBlock[] {
  const groups = stretchesOf(withoutAsideBars(chunk), (line, group) => {
    const above = group.at(-1);
    return !!line.text && !!above?.text && !opensItem(line, above, group) && !defines(line, group);
  });
  return groups.flatMap(([first, ...rest]) => (first?.text ? [blockOf(first, rest, vocabulary)] : []));
}

function withoutAsideBars(lines: Line[]): Line[] {
  if (!lines.every(({ text }) => /^\|(?:\s|$)/.test(text))) return lines;
  return lines.map((line) => ({ ...line, text: line.text.slice(1).trim() }));
}

/** The indented text under a term is a paragraph of its own, as it is in every other format. */
function defines(line: Line, [term, second]: Line[]): boolean {
  return !!term && !second && line.indent > term.indent && /^\p{Lu}[^.]{0,50}:$/u.test(term.text);
}

/** A wrapped line can begin with a dash or a number too. */
function opensItem(line: Line, above: Line, [opening]: Line[]): boolean {
  if (!MARKER.test(line.text)) return false;
  const isSibling = opening !== undefined && MARKER.test(opening.text) && line.indent <= opening.indent;
  return isSibling || /[:.;]$/.test(above.text) || (line.indent !== above.indent && !/^\d/.test(line.text));
}

function blockOf(first: Line, rest: Line[], vocabulary: Set<string>): ProseBlock {
  const marker = MARKER.exec(first.text);
  const markerWidth = marker?.[0].length ?? 0;
  const pieces = [first.text.slice(markerWidth), ...rest.map((line) => line.text)].map(squeeze);
  const pageStarts: number[] = [];
  let text = "";
  pieces.forEach((piece, index) => {
    const next = pieces[index + 1];
    text += next === undefined ? piece : unwrapped(piece, next, vocabulary);
    if ((rest[index]?.page ?? 0) > (first.page ?? 0) + pageStarts.length) pageStarts.push(text.length);
  });
  const kind = marker ? "item" : "paragraph";
  return { kind, text, marker: marker?.[2], depth: first.indent + markerWidth, page: first.page, pageStarts };
}

function unwrapped(line: string, next: string, vocabulary: Set<string>): string {
  if (!"-\u2010\u2011".includes(line.slice(-1))) return `${line} `;
  const stem = /([\p{L}\d]{1,30})[-\u2010\u2011]$/u.exec(line.slice(-31))?.[1]?.toLowerCase();
  if (stem === undefined || /^(?:and|or) /.test(next)) return `${line} `;
  const ending = /^\p{L}+/u.exec(next)?.[0].toLowerCase() ?? "";
  const isSplitWord = ending !== "" && vocabulary.has(stem + ending) && !vocabulary.has(`${stem}-${ending}`);
  return isSplitWord ? line.slice(0, -1) : line;
}
