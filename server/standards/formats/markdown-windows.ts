import type { RootContent } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";

const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(remarkFrontmatter);

const WINDOW_LENGTH = 16_384;
/** Outside a fence or an HTML block, a line like this owes nothing to the lines above it. */
const FRESH_START = /\n\n(?=[^\s\d-])|\n(?=#{1,6} |[-*+] \w)/g;
const DEFINITION = /^ {0,3}\[([^[\]^\n]{1,200})\]:/gm;
const BRACKETED = /\[([^[\]\n]{1,200})\]/g;

/** Parses a window at a time, because the parser's time and memory grow faster than its input. */
export function* parseMarkdown(source: string, windowLength: number = WINDOW_LENGTH): Generator<RootContent> {
  const defined = new Set(Array.from(source.matchAll(DEFINITION), (match) => match[1]?.toLowerCase()));
  for (let start = 0, length = windowLength; start < source.length;) {
    FRESH_START.lastIndex = start + length;
    const end = FRESH_START.test(source) ? FRESH_START.lastIndex : source.length;
    const window = source.slice(start, end);
    // A link may be defined in another window. Front matter must stay first, and an unclosed fence last.
    const definitions = Array.from(window.matchAll(BRACKETED), (match) => match[1]?.toLowerCase())
      .filter((name) => defined.has(name))
      .map((name) => `[${name}]: #\n\n`)
      .join("");
    const text = start > 0 ? definitions + window : end < source.length ? `${window}\n${definitions}` : window;
    const nodes = parser.parse(text).children.filter((node) => node.type !== "definition");
    const last = nodes.at(-1)?.type;
    const mayBeOpen = last === "code" || last === "html" || (start === 0 && nodes[0]?.type === "thematicBreak");
    if (mayBeOpen && end < source.length) length = (end - start) * 2;
    else {
      yield* nodes;
      [start, length] = [end, windowLength];
    }
  }
}
