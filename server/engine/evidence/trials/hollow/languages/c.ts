import type { SgNode } from "@ast-grep/napi";
import { isKind } from "../../../predicates/languages/nodes";
import { type Edit, insertAt, type Span, spanOf } from "../edits";
import { findKinds, type Guarding, type Source, type Table } from "../table";
import { constantsOf, literalInMacro } from "./c-constants";
import { blankDecorations } from "./c-macros";
import { type Signature, signatureOf } from "./c-signature";

const TEST_MACRO =
  /^[ \t]*((TYPED_|DOCTEST_|CATCH_|TEMPLATE_|START_|BOOST_(AUTO|FIXTURE|DATA)_)?TEST(_[FP]|_CASE\w*)?|SCENARIO|Test|UTEST|CTEST2?)[ \t]*\((?:"(?:[^"\\\n]|\\.)*"|[^;{}"]){0,500}\{/gm;

/** What a compiler concludes from guards and altered constants. The first two let each compiler skip the other's. */
const SILENCED_WARNINGS = [
  "pragmas",
  "unknown-warning-option",
  "declaration-after-statement",
  "unreachable-code",
  "uninitialized",
  "maybe-uninitialized",
  "nonnull",
  "null-dereference",
  "array-bounds",
  "stringop-overflow",
  "stringop-overread",
  "format-overflow",
  "format-truncation",
  "free-nonheap-object",
  "cast-qual",
  "overflow",
  "tautological-compare",
  "type-limits",
  "sign-compare",
  "div-by-zero",
];

export const NEVER_RETURNS = /no_?return|\bnaked\b|returns_nonnull|\b__dead/i;

export function prependGuard(body: SgNode, exit: string, { isArmed }: Guarding): Edit {
  return insertAt(spanOf(body).start + 1, ` if (${isArmed ? 1 : 0}) { ${exit} }`);
}

function nonNullExit({ type, pointers, returnsFunction, header }: Signature): string {
  // An inline function that is not static may not have static variables.
  if (returnsFunction || (/inline/i.test(header) && !/\bstatic\b/.test(header))) return "return 0;";
  const first = type === "char" && pointers === 1 ? "'x'" : "0";
  return `static union { char bytes[4096]; long double aligned; } onus = {{${first}}}; return (void *)&onus;`;
}

function exitOf(signature: Signature, body: SgNode, isNonZero: boolean): string | null {
  const { type, pointers, isPrimitive, parameters } = signature;
  if (pointers > 0) return isNonZero ? nonNullExit(signature) : "return 0;";
  if (type === "void") return "return;";
  if (isPrimitive) return `return ${isNonZero ? 1 : 0};`;
  // The type may be another name for void, or be hidden by a parameter.
  if (!/^((struct|union|enum)\s+)?\w+$/.test(type) || !/\breturn\b\s*[^;\s]/.test(body.text())) return null;
  if (new RegExp(`[\\w*]\\s*\\b${type}\\s*[,)[]`).test(parameters)) return null;
  return `${type} onus = {0}; ${isNonZero ? "*(unsigned char *)&onus = 1; " : ""}return onus;`;
}

/** C++ may include a header of C, and converts less freely. */
function inBothLanguages(exit: string, { pointers, type }: Signature, { lineEnding }: Source): string {
  if (!exit.includes("onus")) return exit;
  const inCpp = pointers > 0 ? "return 0;" : `typedef ${type} onus; return onus();`;
  return ["", "#ifdef __cplusplus", inCpp, "#else", exit, "#endif", ""].join(lineEnding);
}

function macroTests({ root, text }: Source): Span[] {
  const openings = [...text.matchAll(TEST_MACRO)];
  if (openings.length === 0) return [];
  const blocks = findKinds(root, "compound_statement", "initializer_list").map(spanOf);
  const ends = new Map(blocks.map(({ start, end }) => [start, end]));
  return openings.flatMap((opening) => {
    const end = ends.get(opening.index + opening[0].length - 1);
    return end === undefined ? [] : [{ start: opening.index, end }];
  });
}

export const c: Table = {
  simplify: blankDecorations,
  functions: ["function_definition"],
  guarder: (source, guarding) => (definition, body) => {
    const signature = signatureOf(source, definition, body);
    if (!signature || NEVER_RETURNS.test(signature.header)) return [];
    const exit = exitOf(signature, body, guarding.isNonZero);
    if (exit === null) return [];
    const guard = prependGuard(
      body,
      /\.h$/i.test(source.path) ? inBothLanguages(exit, signature, source) : exit,
      guarding,
    );
    // C89 wants declarations first in a block. With conditional braces, the body's end is not certain.
    if (/^\s*#\s*(if|el|endif)/m.test(body.text()) || !body.text().endsWith("}")) return [guard];
    return [{ ...guard, text: `${guard.text} {` }, insertAt(spanOf(body).end - 1, "} ")];
  },
  support({ lineEnding }) {
    const pragmas = SILENCED_WARNINGS.map((warning) => `#pragma GCC diagnostic ignored "-W${warning}"`);
    return [insertAt(0, ["#ifdef __GNUC__", ...pragmas, "#endif", "#line 1", ""].join(lineEnding))];
  },
  inlineTests: macroTests,
  constants: ({ root }) => constantsOf(root),
  compileTimeUses: (root) => [
    ...findKinds(root, "preproc_if", "preproc_elif").map((branch) => branch.field("condition")),
    ...findKinds(root, "preproc_include")
      .map((include) => include.field("path"))
      .filter((path) => isKind(path, "identifier")),
    ...findKinds(root, "bitfield_clause"),
    ...root.findAll({ rule: { kind: "call_expression", regex: "(?i)^\\w*static_?assert" } }),
  ],
  values: {
    literals: ["number_literal", "string_literal", "char_literal", "true", "false"],
    collections: ["initializer_list"],
    operations: ["binary_expression", "unary_expression", "parenthesized_expression", "concatenated_string"],
    contentOf: (node) => (isKind(node, "initializer_pair", "cast_expression") ? node.field("value") : null),
    unparsedLiteralIn: literalInMacro,
  },
};
