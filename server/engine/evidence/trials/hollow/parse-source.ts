import type { SgNode } from "@ast-grep/napi";
import { parseWith } from "../../predicates/languages/grammars";
import { kindOf } from "../../predicates/languages/nodes";
import { languagesOf } from "../../predicates/languages/registry";
import { type Span, spanOf } from "./edits";
import { tableOf } from "./languages/registry";
import type { Source, Table } from "./table";

const MAX_BYTES = 1024 * 1024;
const BYTE_ORDER_MARK = "\xef\xbb\xbf";

export interface ParsedSource extends Source {
  table: Table;
  /** Not part of `text`, so offsets start after it. */
  byteOrderMark: string;
  errors: Span[];
}

/** A token that the parser had to invent has no text. */
function syntaxErrorsOf(root: SgNode): Span[] {
  return root
    .findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } })
    .filter((node) => node.id() !== root.id() || kindOf(node) === "ERROR")
    .filter((node) => !/_content$|^doc_comment$/.test(kindOf(node)))
    .map(spanOf);
}

/** Null for a file that is too large, or in no known language. */
export async function parseSource(path: string, content: Buffer): Promise<ParsedSource | null> {
  const candidates = languagesOf(path).flatMap((language) => {
    const table = tableOf(language);
    return table ? [{ grammar: language.grammar, table }] : [];
  });
  if (candidates.length === 0 || content.length > MAX_BYTES) return null;

  const bytes = content.toString("latin1");
  // In UTF-16, an inserted byte would shift every character after it.
  if (/^(\xff\xfe|\xfe\xff)/.test(bytes)) return null;
  const byteOrderMark = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const text = bytes.slice(byteOrderMark.length);
  const masked = text.replace(/[\x80-\xff]/g, "z");

  const chosen = candidates.find(({ table }) => table.recognises?.(masked)) ?? candidates.at(-1);
  if (!chosen) return null;
  const { grammar, table } = chosen;
  const root = await parseWith(grammar, table.simplify?.(masked) ?? masked);
  const lineEnding = /\r?\n/.exec(text)?.[0] ?? "\n";
  return { path, root, text, lineEnding, table, byteOrderMark, errors: syntaxErrorsOf(root) };
}
