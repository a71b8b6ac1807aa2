import type { SgNode } from "@ast-grep/napi";
import type { DeclaredType, Expression, IntegerRange } from "./language";
import { fieldText, isSame, kindOf, partsOf } from "./nodes";

export type Reader = (node: SgNode | null | undefined) => Expression;
type Rule = (node: SgNode, read: Reader) => Expression;

export function unreadable(reason: string): Expression {
  return { kind: "unreadable", reason };
}

export const NOT_CONSTANT = unreadable("is given a value that is not a constant");
export const REPETITION = unreadable("is built by list repetition");
export const SPREAD = unreadable("is built with a spread, so its length is not written out");

/** Keys are lists of node kinds, separated by spaces. They add to the common rules, or replace them. */
export function expressionReader(table: Record<string, Rule>): Reader {
  const entries = [COMMON_RULES, table].flatMap((each) => Object.entries(each));
  const rules = new Map(entries.flatMap(([kinds, rule]) => kinds.split(" ").map((kind) => [kind, rule])));
  const deepest = 200;
  let depth = 0;
  const read: Reader = (node) => {
    if (depth === deepest) return unreadable("is given an expression that is nested too deeply");
    depth += 1;
    try {
      return (node && rules.get(kindOf(node))?.(node, read)) ?? NOT_CONSTANT;
    } finally {
      depth -= 1;
    }
  };
  return read;
}

/** Takes digits with no sign or suffix. A leading zero means octal unless the language says otherwise. */
export function integer(digits: string, range?: IntegerRange): Expression {
  const text = digits.replace(/[_']/g, "").replace(/^0(?=\d)/, "0o");
  if (!/^(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+)$/i.test(text)) return unreadable("is given a number that is not an integer");
  return { kind: "integer", value: BigInt(text), range };
}

export const plainString: Rule = (node) => {
  const value = /^(["'`])([^"'`\\$\n]*)\1$/.exec(node.text())?.[2];
  return value === undefined ? unreadable("is given a string that is not plain text") : { kind: "plain", value };
};

export const bareName: Rule = (node) => ({ kind: "name", name: node.text() });

export function qualifiedName(qualifier: string, name: string): Rule {
  return (node) => ({ kind: "name", name: fieldText(node, name), qualifier: fieldText(node, qualifier) });
}

export const group: Rule = (node, read) => {
  const parts = partsOf(node);
  return parts.length === 1 ? { kind: "group", inner: read(parts[0]) } : NOT_CONSTANT;
};

const unary: Rule = (node, read) => ({
  kind: "unary",
  operator: node.child(0)?.text() ?? "",
  operand: read(partsOf(node)[0]),
});

export const binary: Rule = (node, read) => {
  const [left, right, operator] = [read(node.field("left")), read(node.field("right")), fieldText(node, "operator")];
  if (operator === "*" && [left, right].some((side) => ungrouped(side).kind === "list")) return REPETITION;
  return { kind: "binary", operator, left, right };
};

const ternary: Rule = (node, read) => ({
  kind: "choice",
  test: read(node.field("condition")),
  whenTrue: read(node.field("consequence")),
  whenFalse: read(node.field("alternative")),
});

export function cast(typeNamed: (name: string) => DeclaredType): Rule {
  return (node, read) => ({
    kind: "cast",
    type: typeNamed(fieldText(node, "type")),
    operand: read(node.field("value")),
  });
}

/** These kinds mean the same in every grammar that has them. */
const COMMON_RULES: Record<string, Rule> = {
  string_literal: plainString,
  "true false boolean_literal": (node) => ({ kind: "plain", value: node.text().toLowerCase() === "true" }),
  identifier: bareName,
  parenthesized_expression: group,
  "unary_expression unary_operator": unary,
  binary_expression: binary,
  "conditional_expression ternary_expression if_expression": ternary,
};

export function ungrouped(expression: Expression): Exclude<Expression, { kind: "group" }> {
  return expression.kind === "group" ? ungrouped(expression.inner) : expression;
}

/** An enum member with no value of its own is one more than the member before it. */
export function enumValue(member: SgNode, memberKinds: readonly string[], read: Reader): Expression {
  const members = partsOf(member.parent());
  const position = members.findIndex((each) => isSame(each, member));
  for (const [steps, earlier] of members
    .slice(0, position + 1)
    .reverse()
    .entries()) {
    if (!memberKinds.includes(kindOf(earlier))) return unreadable("follows enum members that may be left out");
    const value = earlier.field("value");
    if (value)
      return steps ? { kind: "binary", operator: "+", left: read(value), right: integer(String(steps)) } : read(value);
  }
  return integer(String(position));
}
