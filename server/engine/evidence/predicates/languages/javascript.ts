import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, power, signed } from "./arithmetic";
import { SPREAD, enumValue, expressionReader, integer, plainString, qualifiedName, unreadable } from "./expressions";
import type { Expression, Language, Role } from "./language";
import { enclosing, fieldText, hasToken, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

const INSPECTING_MEMBERS = /^(length|at|concat|includes|indexOf|lastIndexOf|join|slice|entries|keys|values|toString)$/;
const INSPECTING_FUNCTIONS = /^(console\.\w+|JSON\.stringify|Array\.isArray|(Array|Buffer|Uint8Array)\.from|String)$/;
const KEY_READERS = /^(console\.\w+|require|import|Object\.hasOwn)$|\.(get|has|hasOwnProperty)$/;

function array(node: SgNode): Expression {
  const entries = partsOf(node);
  if (entries.some((entry) => isKind(entry, "spread_element"))) return SPREAD;
  const tokens = node.children().filter((child) => !isKind(child, "comment"));
  if (tokens.some((token, index) => isKind(token, ",") && isKind(tokens[index - 1], ",", "[")))
    return unreadable("is an array with holes");
  return { kind: "list", entries: entries.length, fixed: false };
}

const expression = expressionReader({
  // "010" is octal in a script and an error in a module.
  number: (node) =>
    /^0\d/.test(node.text()) ? unreadable("is given a number with a leading zero") : integer(node.text()),
  "string template_string": plainString,
  member_expression: qualifiedName("object", "property"),
  "as_expression satisfies_expression non_null_expression": (node, read) => read(partsOf(node)[0]),
  type_assertion: (node, read) => read(partsOf(node)[1]),
  array,
  call_expression: (node, read) => {
    const frozen = fieldText(node, "function") === "Object.freeze" && read(partsOf(node.field("arguments"))[0]);
    return frozen && frozen.kind === "list" ? { ...frozen, fixed: true } : read(null);
  },
});

function isOverridden(entry: SgNode): boolean {
  return entry
    .nextAll()
    .some(
      (later) =>
        isKind(later, "spread_element") || isKind(later.field("key") ?? later.field("name"), "computed_property_name"),
    );
}

function objectEntry(_key: SgNode, pair: SgNode): Role {
  return isOverridden(pair) ? role.OVERRIDDEN : role.member(expression(pair.field("value")));
}

function declarator(_name: SgNode, parent: SgNode): Role {
  const value = parent.field("value");
  if (!value) return { kind: "declare", empty: true };
  return {
    kind: "write",
    value: expression(value),
    form: hasToken(parent.parent(), "const") ? "constant" : "variable",
    declares: true,
  };
}

function classField(_name: SgNode, parent: SgNode): Role {
  const value = parent.field("value");
  if (!value) return { kind: "declare", empty: true };
  return { kind: "write", value: expression(value), form: hasToken(parent, "static") ? "constant" : "member" };
}

function enumMember(member: SgNode): Role {
  return {
    kind: "write",
    value: enumValue(member, ["enum_assignment", "property_identifier", "string"], expression),
    form: "symbol",
  };
}

function importFrom(source: SgNode | null | undefined): Role {
  const path = /^["'](?:(\.{1,2}\/.*?)|[@~]\/(.*?))(?:\.[cm]?[jt]sx?)?["']$/.exec(source?.text() ?? "");
  const module = path?.[1] ?? path?.[2];
  return module ? { kind: "import", module } : role.REBOUND;
}

function specifier(name: SgNode, parent: SgNode): Role {
  const source = enclosing(parent, ["import_statement", "export_statement"])?.field("source");
  if (!parent.field("alias")) return source ? importFrom(source) : role.READ;
  return isSame(parent.field("alias"), name) ? role.REBOUND : role.ALIASED;
}

function destructured(name: SgNode, pattern: SgNode): Role {
  if (isKind(pattern.parent(), "formal_parameters", "required_parameter")) return role.PARAMETER;
  const call = pattern.parent()?.field("value");
  const required = isKind(name, "shorthand_property_identifier_pattern") && fieldText(call, "function") === "require";
  return required ? importFrom(partsOf(call?.field("arguments"))[0]) : role.UNPACKED;
}

function assignedValue(value: SgNode, parent: SgNode): Role {
  const keepsNames =
    isKind(value, "object") && partsOf(value).every((entry) => isKind(entry, "shorthand_property_identifier"));
  return keepsNames && fieldText(parent, "left") === "module.exports" ? { kind: "export" } : role.ALIASED;
}

export const javascript: Language = {
  name: "JavaScript",
  grammar: "JavaScript",
  family: "javascript",
  extensions: ["js", "mjs", "cjs", "jsx"],
  names: [
    "identifier",
    "property_identifier",
    "private_property_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
  ],
  strings: ["string", "template_string"],
  roles: {
    "member_expression.property parenthesized_expression as_expression satisfies_expression non_null_expression type_assertion":
      role.SAME,
    "array pair.value ternary_expression sequence_expression await_expression": role.HOLDER,
    object: (node) =>
      isKind(node, "shorthand_property_identifier") && isOverridden(node) ? role.OVERRIDDEN : role.HOLDER,
    binary_expression: (_node, parent) =>
      /^(&&|\|\||\?\?)$/.test(fieldText(parent, "operator")) ? role.HOLDER : role.READ,
    "subscript_expression.object": (_node, parent) =>
      isKind(parent.field("index"), "string", "template_string") || isKind(parent.parent(), "call_expression")
        ? role.CALLED_ON
        : role.PART,
    "member_expression.object": (_node, parent) =>
      INSPECTING_MEMBERS.test(fieldText(parent, "property")) ? role.PART : role.CALLED_ON,
    unary_expression: (_node, parent) => (fieldText(parent, "operator") === "delete" ? role.DELETED : role.READ),
    "expression_statement if_statement while_statement do_statement for_statement for_in_statement.right": role.READ,
    "switch_statement switch_case subscript_expression.index computed_property_name type_query": role.READ,
    template_substitution: (_node, parent) =>
      isKind(parent.parent()?.parent(), "call_expression") ? role.PASSED : role.READ,
    spread_element: (node) => (isKind(node, "object", "array") ? role.ALIASED : role.READ),
    "variable_declarator.value augmented_assignment_expression.right assignment_pattern.right object_assignment_pattern.right":
      role.ALIASED,
    "field_definition.value public_field_definition.value required_parameter.value enum_assignment.value": role.ALIASED,
    "arrow_function.body yield_expression jsx_expression export_statement pair_pattern.key throw_statement":
      role.ALIASED,
    "assignment_expression.right": assignedValue,
    arguments: (_node, parent) =>
      INSPECTING_FUNCTIONS.test(fieldText(parent.parent(), "function")) ? role.READ : role.PASSED,
    "call_expression.function": role.callee,
    return_statement: role.RETURN,
    "variable_declarator.name": declarator,
    "assignment_expression.left": (target, parent) => ({
      ...role.assigned(target, expression(parent.field("right"))),
      shared: !isKind(parent.parent(), "expression_statement"),
    }),
    "pair.key": objectEntry,
    "field_definition.property public_field_definition.name": classField,
    "enum_assignment.name": (_name, parent) => enumMember(parent),
    enum_body: enumMember,
    property_signature: { kind: "declare", empty: false },
    "import_specifier export_specifier": specifier,
    "import_clause namespace_import": role.REBOUND,
    object_pattern: destructured,
    "formal_parameters required_parameter optional_parameter arrow_function.parameter": role.PARAMETER,
    "assignment_pattern.left": (_node, parent) =>
      isKind(parent.parent(), "formal_parameters") ? role.PARAMETER : role.UNPACKED,
    "array_pattern pair_pattern rest_pattern object_assignment_pattern": role.UNPACKED,
    "augmented_assignment_expression.left": role.COMPOUND,
    update_expression: role.INCREMENTED,
    "for_in_statement.left": role.LOOP_VARIABLE,
    "function_declaration function_expression method_definition class_declaration": role.FUNCTION_NAME,
  },
  stringRoles: {
    "pair.key": objectEntry,
    "subscript_expression.index": role.SAME,
    "switch_case literal_type property_signature import_statement jsx_attribute": role.READ,
    binary_expression: (_node, parent) =>
      /^([=!]==?|in)$/.test(fieldText(parent, "operator")) ? role.READ : role.IN_STRING,
    arguments: (_node, parent) =>
      KEY_READERS.test(fieldText(parent.parent(), "function")) ? role.ALIASED : role.IN_STRING,
  },
  functions: [
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
  ],
  loops: ["for_statement", "for_in_statement", "while_statement", "do_statement"],
  branches: [
    "switch_statement",
    "catch_clause",
    "ternary_expression",
    "binary_expression",
    "augmented_assignment_expression",
    "labeled_statement",
  ],
  arithmetic: {
    literals: { min: BigInt(Number.MIN_SAFE_INTEGER), max: BigInt(Number.MAX_SAFE_INTEGER) },
    typing: "exact",
    bitwise: signed(32),
    operators: {
      ...COMMON_OPERATORS,
      "/": (left, right) => (right !== 0n && left % right === 0n ? left / right : null),
      ">>>": (left, right) => COMMON_OPERATORS[">>"]?.(left, right) ?? null,
      "**": power,
    },
  },
  expression,
  findReflection: (root, afar) =>
    afar
      ? null
      : root.find({ rule: { any: [{ kind: "with_statement" }, { kind: "identifier", regex: "^(eval|Function)$" }] } }),
};

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  grammar: "TypeScript",
  extensions: ["ts", "mts", "cts"],
  typeNames: ["type_identifier"],
};
export const tsx: Language = { ...typescript, grammar: "Tsx", extensions: ["tsx"] };
