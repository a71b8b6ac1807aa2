import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, isKind, kindOf, partsOf } from "../../../predicates/languages/nodes";
import { type Edit, insertAfter, insertAt, insertBefore, spanOf } from "../edits";
import { type Constant, findKinds, type Guarding, type Source, type Table } from "../table";

const FUNCTIONS = [
  "function_declaration",
  "function_expression",
  "generator_function_declaration",
  "generator_function",
  "arrow_function",
  "method_definition",
];

/** How many modules are running their top level. */
const LOADING = "globalThis.__onusLoading";

/** The stack names this file in ESM and CommonJS alike. An entry point does its work at the top level. */
const START_LOADING =
  "var __onusStep = ((frame, { mainModule, argv }) => { " +
  "const entry = `${mainModule ? mainModule.filename : argv && argv[1]}:`; " +
  "return frame.includes(entry) || frame.includes(encodeURI(entry)) ? 0 : 1; " +
  '})(`${`${new globalThis.Error().stack}`.split("\\n")[1]}`, globalThis.process || {}); ' +
  `${LOADING} = (${LOADING} || 0) + __onusStep;`;
const END_LOADING = `${LOADING} -= __onusStep;`;

const HOLDS_DATA = /^(Object\.(freeze|seal)|(Buffer|\w*Array)\.(from|of)|\w+\d+(Clamped)?Array|Set)$/;

function lastDirectiveOf(block: SgNode): SgNode | undefined {
  const statements = partsOf(block).filter((statement) => !isKind(statement, "hash_bang_line"));
  const end = statements.findIndex((one) => !isKind(one, "expression_statement") || !isKind(one.child(0), "string"));
  return (end < 0 ? statements : statements.slice(0, end)).at(-1);
}

function hasKeyword(definition: SgNode, keyword: string): boolean {
  return definition.children().some((child) => kindOf(child) === keyword);
}

function guardConstructor(definition: SgNode, body: SgNode, condition: string): Edit[] | null {
  const owner = definition.parent();
  if (fieldText(definition, "name") !== "constructor" || !isKind(owner, "class_body")) return null;
  const heritage = partsOf(owner?.parent()).find((part) => isKind(part, "class_heritage"));
  if (!heritage?.text().startsWith("extends")) return [guardBlock(body, `if (${condition}) return;`)];
  const superCall = partsOf(body).find((statement) => /^super\s*\(/.test(statement.text()));
  return superCall ? [insertAfter(superCall, `; if (${condition}) return;`)] : [];
}

function guardBlock(body: SgNode, guard: string): Edit {
  const directive = lastDirectiveOf(body);
  return directive ? insertAfter(directive, `; ${guard}`) : insertAt(spanOf(body).start + 1, ` ${guard}`);
}

/** `typed` writes a value so that it does not change the type inferred for its function. */
export function guardFunction(
  definition: SgNode,
  body: SgNode,
  { isArmed, isNonZero }: Guarding,
  typed: (value: string) => string,
): Edit[] {
  const condition = isArmed ? `!${LOADING}` : `${LOADING} < 0`;
  const value = typed(isNonZero ? "true" : "void 0");
  if (!isKind(body, "statement_block")) return [insertBefore(body, `${condition} ? ${value} : `)];
  const ofConstructor = guardConstructor(definition, body, condition);
  if (ofConstructor) return ofConstructor;

  let exit = hasKeyword(definition, "set") ? "return;" : `return ${value};`;
  if (hasKeyword(definition, "*")) exit = `{ ${isNonZero ? `yield ${value}; ` : ""}return ${typed("void 0")}; }`;
  return [guardBlock(body, `if (${condition}) ${exit}`)];
}

function countLoading({ root, text, lineEnding }: Source): Edit[] {
  const first = partsOf(root).find((statement) => !isKind(statement, "hash_bang_line"));
  if (!first) return [];
  const directive = lastDirectiveOf(root);
  // CommonJS lets a module return before its end.
  const earlyEnds = findKinds(root, "return_statement").filter((statement) => !enclosing(statement, FUNCTIONS));
  return [
    insertBefore(first, `/* eslint-disable */ // @ts-nocheck${lineEnding}`),
    directive ? insertAfter(directive, `; ${START_LOADING}`) : insertBefore(first, `${START_LOADING} `),
    ...earlyEnds.flatMap((statement) => [insertBefore(statement, `{ ${END_LOADING} `), insertAfter(statement, " }")]),
    insertAt(text.length, `${lineEnding};${END_LOADING}${lineEnding}`),
  ];
}

/** A name in capitals counts anywhere, since many a module is wrapped in a function. */
function isConstant(declarator: SgNode): boolean {
  if (/^[A-Z][A-Z\d_]+$/.test(fieldText(declarator, "name"))) return true;
  const declaration = declarator.parent();
  const isTopLevel = isKind(declaration?.parent(), "program", "export_statement");
  return isTopLevel && fieldText(declaration, "kind") === "const";
}

export function constantsOf(root: SgNode, classField: string): Constant[] {
  const exported = findKinds(root, "assignment_expression").filter(
    (assignment) =>
      /^(module\.)?exports\b|\.[A-Z][A-Z\d_]+$/.test(fieldText(assignment, "left")) &&
      !enclosing(assignment, FUNCTIONS),
  );
  const named = [
    ...findKinds(root, "variable_declarator").filter(isConstant),
    ...findKinds(root, classField).filter((field) => hasKeyword(field, "static") || hasKeyword(field, "readonly")),
    ...findKinds(root, "export_statement"),
  ];
  return [
    ...exported.map((assignment) => ({ name: fieldText(assignment, "left"), value: assignment.field("right") })),
    ...named.map((node) => ({ name: fieldText(node, "name"), value: node.field("value") })),
  ].filter(({ name }) => !/(^|\.)__/.test(name));
}

export const javascript: Table = {
  functions: FUNCTIONS,
  guarder: (_source, guarding) => (definition, body) => guardFunction(definition, body, guarding, (value) => value),
  support: countLoading,
  // A module without functions can still call those of another while it loads.
  alwaysSupports: ({ root }) =>
    findKinds(root, "call_expression", "new_expression").some((call) => fieldText(call, "function") !== "require"),
  inlineTests: ({ root }) =>
    root
      .findAll({ rule: { kind: "if_statement", has: { field: "condition", regex: "import\\.meta\\.vitest" } } })
      .map(spanOf),
  constants: ({ root }) => constantsOf(root, "field_definition"),
  values: {
    literals: ["number", "string", "true", "false"],
    collections: ["array", "object"],
    operations: ["binary_expression", "unary_expression", "parenthesized_expression"],
    contentOf(node) {
      if (isKind(node, "pair")) return node.field("value");
      if (isKind(node, "as_expression", "satisfies_expression")) return node.child(0);
      if (!isKind(node, "call_expression", "new_expression")) return null;
      const [first, encoding] = partsOf(node.field("arguments"));
      const callee = fieldText(node, "function") || fieldText(node, "constructor");
      return HOLDS_DATA.test(callee) && !encoding && !isKind(first, "number") ? first : null;
    },
  },
};
