import type { SgNode } from "@ast-grep/napi";
import type { SourceLine } from "../finding";
import { findSyntaxError, parseWith } from "../languages/grammars";
import type { Language } from "../languages/language";

import { languagesOf } from "../languages/registry";

const LONGEST_PARSED_TEXT = 1024 * 1024;
const LONGEST_QUOTED_LINE = 200;

export interface SourceText {
  path: string;
  /** No byte-order mark, and no CRLF. */
  text: string;
}

export interface SourceFile extends SourceText {
  language: Language;
  root: SgNode;
}

/** `problem` follows "but": "is too large to parse". `partial` is what the parser made of a file with errors. */
export type ParseResult = { file: SourceFile } | { problem: string; line?: SourceLine; partial?: SourceFile };

function lineAt({ path, text }: SourceText, index: number): SourceLine {
  const code = text.split("\n", index + 1)[index] ?? "";
  return { file: path, line: index + 1, code: code.trim().slice(0, LONGEST_QUOTED_LINE) };
}

export function lineAtOffset(source: SourceText, offset: number): SourceLine {
  return lineAt(source, source.text.slice(0, offset).split("\n").length - 1);
}

export function lineOf(file: SourceText, node: SgNode): SourceLine {
  return lineAt(file, node.range().start.line);
}

export async function parseSource(source: SourceText): Promise<ParseResult> {
  if (source.text.length > LONGEST_PARSED_TEXT) return { problem: "is too large to parse (over 1 MiB)" };
  // Some compilers end a comment at a lone carriage return, and the grammars do not.
  if (source.text.includes("\r")) return { problem: "has a carriage return with no line feed" };
  let result: ParseResult = { problem: "is in a language that no predicate reads" };
  for (const language of languagesOf(source.path)) {
    const root = await parseWith(language.grammar, language.prepare?.(source.text) ?? source.text);
    const error = findSyntaxError(root);
    if (!error) return { file: { ...source, language, root } };
    result = {
      problem: `cannot be parsed as ${language.name}`,
      line: lineOf(source, error),
      partial: { ...source, language, root },
    };
  }
  return result;
}
