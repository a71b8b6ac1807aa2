import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, signed, unsigned } from "./arithmetic";
import { NOT_CONSTANT, REPETITION, cast, expressionReader, integer, qualifiedName } from "./expressions";
import type { DeclaredType, Expression, IntegerRange, Language, Role } from "./language";
import { enclosing, fieldText, hasToken, isKind, partsOf } from "./nodes";
import * as role from "./roles";

const RANGES = new Map<string, IntegerRange>([
  ["byte", signed(8)],
  ["short", signed(16)],
  ["char", unsigned(16)],
  ["int", signed(32)],
  ["integer", signed(32)],
  ["long", signed(64)],
]);

function typeNamed(name: string): DeclaredType {
  return { name, range: RANGES.get(name.toLowerCase()) ?? null };
}

function listCall(node: SgNode): Expression {
  const entries = partsOf(node.field("arguments"));
  const isList = /^(List\.of|Arrays\.asList)$/.test(`${fieldText(node, "object")}.${fieldText(node, "name")}`);
  // A lone argument may be an array, whose elements become the entries.
  return isList && entries.length !== 1 ? { kind: "list", entries: entries.length, fixed: true } : NOT_CONSTANT;
}

const expression = expressionReader({
  "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": (node) =>
    integer(node.text().replace(/l$/i, ""), signed(/l$/i.test(node.text()) ? 64 : 32)),
  field_access: qualifiedName("object", "field"),
  cast_expression: cast(typeNamed),
  array_initializer: (node) => ({ kind: "list", entries: partsOf(node).length, fixed: true }),
  array_creation_expression: (node, read) => (node.field("value") ? read(node.field("value")) : REPETITION),
  method_invocation: listCall,
});

function declarator(_name: SgNode, parent: SgNode): Role {
  const declaration = parent.parent();
  if (isKind(declaration, "spread_parameter")) return role.PARAMETER;
  const modifiers = partsOf(declaration).find((part) => isKind(part, "modifiers"));
  const isFinal = hasToken(modifiers, "final") || isKind(declaration, "constant_declaration");
  const typeName = fieldText(declaration, "type");
  // Java refuses to narrow a constant that does not fit, so `var` needs no range.
  const type = typeName === "var" ? undefined : typeNamed(typeName);
  const value = parent.field("value");
  if (!value) return { kind: "declare", empty: !isFinal, type };
  return { kind: "write", value: expression(value), form: isFinal ? "constant" : "variable", declares: true, type };
}

/** `VERSION(3)` has the value 3 only when the enum's one constructor does nothing but store it. */
function enumConstant(_name: SgNode, constant: SgNode): Role {
  const members = partsOf(partsOf(constant.parent()).find((part) => isKind(part, "enum_body_declarations")));
  const [only, ...others] = members.filter((member) => isKind(member, "constructor_declaration"));
  const [, type = "", parameter] = /^\(\s*(?:final )?(\w+) (\w+)\s*\)$/.exec(fieldText(only, "parameters")) ?? [];
  const [, field, stored] = /^\{\s*(?:this\.)?(\w+) = (\w+);\s*\}$/.exec(fieldText(only, "body")) ?? [];
  const isFinal = members.some((member) => member.text().endsWith(`final ${type} ${field};`));
  const isPlain =
    others.length === 0 && parameter !== undefined && stored === parameter && isFinal && !constant.field("body");
  return {
    kind: "write",
    value: isPlain ? expression(partsOf(constant.field("arguments"))[0]) : NOT_CONSTANT,
    form: "symbol",
    type: typeNamed(type),
  };
}

function qualified(_name: SgNode, path: SgNode): Role {
  const isStatic = isKind(path.parent(), "import_declaration") && hasToken(path.parent(), "static");
  if (isStatic) return { kind: "import", module: fieldText(path, "scope").replaceAll(".", "/") };
  return enclosing(path, ["import_declaration", "package_declaration"]) ? role.READ : role.REBOUND;
}

export const java: Language = {
  name: "Java",
  grammar: "java",
  family: "java",
  extensions: ["java"],
  names: ["identifier"],
  typeNames: ["type_identifier"],
  strings: ["string_literal"],
  roles: {
    "field_access.field parenthesized_expression": role.SAME,
    "array_access.array field_access.object": role.PART,
    "binary_expression unary_expression array_access dimensions_expr switch_label assert_statement for_statement":
      role.READ,
    "enhanced_for_statement.value instanceof_expression.left package_declaration": role.READ,
    "ternary_expression cast_expression array_initializer variable_declarator.value assignment_expression.right":
      role.ALIASED,
    "lambda_expression.body expression_statement yield_statement element_value_pair.value annotation_argument_list":
      role.ALIASED,
    "method_invocation.object": role.CALLED_ON,
    "method_invocation.name": role.callee,
    argument_list: role.PASSED,
    return_statement: role.RETURN,
    "variable_declarator.name": declarator,
    "enum_constant.name": enumConstant,
    "assignment_expression.left": role.assignment(expression),
    scoped_identifier: qualified,
    "formal_parameter catch_formal_parameter inferred_parameters lambda_expression": role.PARAMETER,
    update_expression: role.INCREMENTED,
    "enhanced_for_statement.name": role.LOOP_VARIABLE,
    "method_declaration class_declaration": role.FUNCTION_NAME,
  },
  stringRoles: { "binary_expression switch_label": role.READ },
  functions: ["method_declaration", "constructor_declaration", "lambda_expression"],
  loops: ["for_statement", "enhanced_for_statement", "while_statement", "do_statement"],
  branches: ["switch_expression", "catch_clause", "ternary_expression", "binary_expression", "labeled_statement"],
  arithmetic: {
    literals: signed(32),
    typing: "promoted",
    operators: { ...COMMON_OPERATORS, ">>>": (left, right) => COMMON_OPERATORS[">>"]?.(left, right) ?? null },
  },
  seesMembersBare: true,
  expression,
  // The compiler decodes these before anything else, so they can open or close a comment.
  prepare: (text) => text.replace(/(?<!\\)\\u+00(0[ad]|2[af])/gi, "\n#"),
  findReflection: (root) =>
    root.find({ rule: { kind: "identifier", regex: "^(setAccessible|getDeclaredFields?|getFields)$" } }),
};
