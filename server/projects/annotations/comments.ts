import { escapeRegExp } from "@/server/platform/escape-regexp";
import type { AnnotatedSource } from "../config/config";
import type { Annotation, AnnotationType } from "./annotation";

/** Duvet's words for the types. `spec` makes a requirement in Duvet, where Onus takes a correction. */
const TYPES = new Map<string, AnnotationType | "spec">([
  ["implementation", "implementation"],
  ["citation", "implementation"],
  ["implication", "implementation"],
  ["test", "test"],
  ["exception", "exception"],
  ["todo", "todo"],
  ["spec", "spec"],
]);
const KEYS = new Set(["source", "type", "reason", "tracking-issue", "feature", "level", "format"]);
const TARGET = /^[^\s#=][^\s#]*#\S+$/;

/** What may stand before a style's own mark, as in `# //=`. */
const OPENER = String.raw`(?:(?:\/\*|\(\*|#)\s*)??`;
const USUAL_META = new RegExp(String.raw`^${OPENER}(\/\/+|#+|\/?\*|--|;+|%)=(.*)`, "s");

/** Reads one trimmed line. `content` reads the lines that quote for it. */
type Style = (line: string) => { meta: string; content: RegExp } | null;

/** `//=` goes with `//#`, `*=` with `*#`, `#=` with `##`, and `##=` with `##%`. */
const usualStyle: Style = (line) => {
  const [, mark, meta = ""] = USUAL_META.exec(line) ?? [];
  if (mark === undefined) return null;
  return { meta, content: new RegExp(`^${OPENER}${escapeRegExp(mark.replace("/*", "*"))}[#%](.*)`, "s") };
};

function givenStyle({ meta, content }: NonNullable<AnnotatedSource["comment_style"]>): Style {
  const pattern = new RegExp(`^${escapeRegExp(content)}(.*)`, "s");
  return (line) => (line.startsWith(meta) ? { meta: line.slice(meta.length), content: pattern } : null);
}

interface Block {
  line: number;
  fields: [key: string, value: string][];
  content: RegExp;
  quote: string[];
}

function fieldOf(meta: string, previous: string | undefined): [string, string] {
  const [, key, value = ""] = /^([\w-]+)\s*=(.*)/s.exec(meta) ?? [];
  if (key) return [key.toLowerCase(), value.trim()];
  return [TARGET.test(meta) ? "source" : previous === "reason" ? "reason" : "", meta];
}

/** A block is unbroken lines of fields, and then of quotation. */
function blocksIn(lines: readonly string[], style: Style): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  lines.forEach((untrimmed, index) => {
    const line = untrimmed.trim();
    const read = style(line);
    if (!read) {
      const quoted = open?.content.exec(line)?.[1];
      if (quoted === undefined) open = undefined;
      else if (quoted.trim()) open?.quote.push(quoted.trim());
      return;
    }
    const field = fieldOf(read.meta.trim(), open?.fields.at(-1)?.[0]);
    const isSecondTarget = field[0] === "source" && open?.fields.some(([key]) => key === "source");
    if (!open || open.quote.length > 0 || isSecondTarget)
      blocks.push((open = { line: index + 1, fields: [], content: read.content, quote: [] }));
    open.fields.push(field);
  });
  return blocks;
}

function faultOf({ fields }: Block, types: readonly string[]): string | undefined {
  const [unknown] = fields.find(([key]) => key !== "" && !KEYS.has(key)) ?? [];
  if (unknown) return `has the unknown field "${unknown}"`;
  if (types.length > 1) return "has more than one type";
  return types.some((type) => !TYPES.has(type.toLowerCase())) ? `has the unknown type "${types[0]}"` : undefined;
}

/** The annotations in a file's comments. With no style given, any of the usual ones is read. */
export function annotationsInComments(
  file: string,
  text: string,
  { type: usualType = "implementation", comment_style }: Omit<AnnotatedSource, "pattern"> = {},
): Annotation[] {
  if (!(comment_style ? text.includes(comment_style.meta) : /[/#*;%-]=[^\n#]{1,500}#/.test(text))) return [];
  const style = comment_style ? givenStyle(comment_style) : usualStyle;
  return blocksIn(text.split("\n"), style).flatMap((block): Annotation | [] => {
    const valuesOf = (wanted: string): string[] =>
      block.fields.flatMap(([key, value]) => (key === wanted ? value : []));
    const [[target], types] = [valuesOf("source"), valuesOf("type")];
    const fault = faultOf(block, types);
    const type = fault ? null : (TYPES.get(types[0]?.toLowerCase() ?? usualType) ?? null);
    if (!target || type === "spec") return [];
    const [reason, ticket] = ["reason", "tracking-issue"].map((key) => valuesOf(key).join(" ").trim() || undefined);
    return { file, line: block.line, type, fault, target, quote: block.quote.join(" "), reason, ticket };
  });
}
