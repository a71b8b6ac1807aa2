import type { SgNode } from "@ast-grep/napi";
import { parseWith } from "../predicates/languages/grammars";
import { anyKind } from "../predicates/languages/nodes";
import { languagesOf } from "../predicates/languages/registry";
import type { Lines, TestDeclaration, TestLanguage } from "./language";
import { c } from "./languages/c";
import { go } from "./languages/go";
import { java } from "./languages/java";
import { javascript } from "./languages/javascript";
import { python } from "./languages/python";
import { rust } from "./languages/rust";

export type { TestDeclaration } from "./language";

const LANGUAGES: Record<string, TestLanguage> = {
  Python: python,
  JavaScript: javascript,
  TypeScript: javascript,
  C: c,
  "C++": c,
  Go: go,
  Rust: rust,
  Java: java,
};

export function testLanguageOf(path: string): TestLanguage | undefined {
  return LANGUAGES[languagesOf(path)[0]?.name ?? ""];
}

function linesOf(first: SgNode, last: SgNode = first): Lines {
  const { end } = last.range();
  // A node that takes in its line break ends at the start of the next line.
  return { line: first.range().start.line + 1, endLine: end.column === 0 ? end.line : end.line + 1 };
}

/** The tests that a file declares, in its order. A subtest follows the test that holds it. */
export async function declarationsIn(path: string, text: string): Promise<TestDeclaration[]> {
  const [language, grammar, source] = [
    testLanguageOf(path),
    languagesOf(path)[0]?.grammar,
    text.replace(/^\uFEFF/, ""),
  ];
  if (!language || !grammar || !language.sign.test(source)) return [];
  const root = await parseWith(grammar, source);
  const lines = source.split("\n");
  const indentAt = (line: number): number => lines[line - 1]?.search(/\S/) ?? 0;
  // For the last line of each comment or attribute that has its lines to itself, the first.
  const preambles = new Map(
    root
      .findAll({ rule: anyKind(language.preamble) })
      .filter((node) => node.range().start.column === indentAt(node.range().start.line + 1))
      .map((node) => linesOf(node))
      .map(({ line, endLine }) => [endLine, line]),
  );
  const isAttribute = (line: number): boolean => /^\s*#\[/.test(lines[line - 1] ?? "");

  return language.testsIn(root, path).map(({ name, scopes, node, last }) => {
    let { line, endLine } = linesOf(node, last);
    const indent = indentAt(line);
    // Python's grammar can count the comments above the next test as the end of this one.
    while (endLine > line && (indentAt(endLine) < 0 || (preambles.has(endLine) && indentAt(endLine) <= indent)))
      endLine -= 1;
    for (let above = line - 1; above > 0; above -= 1) {
      if (indentAt(above) < 0) continue;
      const start = preambles.get(above);
      // A blank line parts a comment from what follows it, and an attribute from nothing.
      if (start === undefined || indentAt(start) > indent || (above < line - 1 && !isAttribute(start))) break;
      line = above = start;
    }
    return { name, scopes, line, endLine };
  });
}
