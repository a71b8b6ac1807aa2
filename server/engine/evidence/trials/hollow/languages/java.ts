import type { SgNode } from "@ast-grep/napi";
import { fieldText, isKind, partsOf } from "../../../predicates/languages/nodes";
import { insertAt, spanOf } from "../edits";
import { findKinds, type Table } from "../table";

const TEST_ANNOTATION = /@([\w.]+\.)?(\w*Test|Test(Factory|Template)|(Before|After)(Each|All|Class)|Theory)\b/;

/** By the result's spelling: its zero, and another value. */
const VALUES: readonly [RegExp, string, string][] = [
  [/^void$/, "", ""],
  [/^(boolean|Boolean)$/, "false", "true"],
  [/^(byte|short|char|int|long|float|double|Integer)$/, "0", "1"],
  [/^Long$/, "0L", "1L"],
  [/^Double$/, "0.0", "1.0"],
  [/^(String|CharSequence|Object)$/, "null", '"x"'],
  [/^byte\[\]$/, "null", "new byte[] {1}"],
];

function modifiersOf(declaration: SgNode): string {
  const [first] = partsOf(declaration);
  return isKind(first, "modifiers") ? (first?.text() ?? "") : "";
}

function exitOf(method: SgNode, isNonZero: boolean): string {
  const type = fieldText(method, "type") + fieldText(method, "dimensions");
  const values = VALUES.find(([spelling]) => spelling.test(type));
  if (values) return `return ${values[isNonZero ? 2 : 1]};`;
  return isNonZero ? 'throw new java.lang.IllegalStateException("hollowed");' : "return null;";
}

function isConstant(declaration: SgNode): boolean {
  const modifiers = modifiersOf(declaration);
  return isKind(declaration, "constant_declaration") || (/\bstatic\b/.test(modifiers) && /\bfinal\b/.test(modifiers));
}

export const java: Table = {
  functions: ["method_declaration"],
  guarder:
    (_source, { isArmed, isNonZero }) =>
    (method, body) => [insertAt(spanOf(body).start + 1, ` if (${isArmed}) { ${exitOf(method, isNonZero)} }`)],
  inlineTests: ({ root }) =>
    findKinds(root, "method_declaration")
      .filter((method) => TEST_ANNOTATION.test(modifiersOf(method)))
      .map(spanOf),
  constants: ({ root }) =>
    [
      ...findKinds(root, "field_declaration", "constant_declaration")
        .filter(isConstant)
        .flatMap(partsOf)
        .filter((part) => isKind(part, "variable_declarator")),
      ...findKinds(root, "enum_constant"),
    ]
      .map((node) => ({ name: fieldText(node, "name"), value: node.field("value") ?? node.field("arguments") }))
      .filter(({ name }) => name !== "serialVersionUID"),
  compileTimeUses: (root) => root.findAll({ rule: { kind: "annotation", regex: "^@SuppressWarnings" } }),
  values: {
    literals: [
      "decimal_integer_literal",
      "hex_integer_literal",
      "octal_integer_literal",
      "binary_integer_literal",
      "decimal_floating_point_literal",
      "character_literal",
      "string_literal",
      "true",
      "false",
    ],
    collections: ["array_initializer", "argument_list"],
    operations: ["binary_expression", "unary_expression", "parenthesized_expression"],
    contentOf(node) {
      if (isKind(node, "cast_expression", "array_creation_expression")) return node.field("value");
      if (!isKind(node, "method_invocation")) return null;
      if (/^(toCharArray|getBytes)$/.test(fieldText(node, "name"))) return node.field("object");
      const callee = `${fieldText(node, "object")}.${fieldText(node, "name")}`;
      const parts = partsOf(node.field("arguments"));
      if (/\bMap\.of$/.test(callee)) return parts.filter((_part, index) => index % 2 === 1);
      return /\b((List|Set)\.of|Arrays\.asList|Collections\.unmodifiable\w+)$/.test(callee) ? parts : null;
    },
  },
};
