import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, UNBOUNDED, power } from "./arithmetic";
import { SPREAD, binary, expressionReader, integer, plainString, qualifiedName, unreadable } from "./expressions";
import type { Expression, Language, Role } from "./language";
import { enclosing, fieldText, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

const INSPECTING_FUNCTIONS =
  /^(len|print|sum|min|max|sorted|list|tuple|set|bytes|bytearray|str|repr|any|all|enumerate|zip|reversed|isinstance)$/;
const KEY_READERS = /^(getattr|hasattr|print)$|\.get$/;

function list(node: SgNode): Expression {
  const entries = partsOf(node);
  if (entries.some((entry) => isKind(entry, "list_splat", "parenthesized_list_splat"))) return SPREAD;
  return { kind: "list", entries: entries.length, fixed: !isKind(node, "list") };
}

const expression = expressionReader({
  integer: (node) => integer(node.text()),
  string: plainString,
  attribute: qualifiedName("object", "attribute"),
  not_operator: (node, read) => ({ kind: "unary", operator: "!", operand: read(node.field("argument")) }),
  binary_operator: (node, read) => {
    // The grammar binds `^` tighter than `&`; Python does the opposite.
    const isMisparsed =
      fieldText(node, "operator") === "&" && partsOf(node).some((side) => fieldText(side, "operator") === "^");
    return isMisparsed ? unreadable("mixes `&` and `^` with no parentheses") : binary(node, read);
  },
  conditional_expression: (node, read) => {
    const [whenTrue, test, whenFalse] = partsOf(node);
    return { kind: "choice", test: read(test), whenTrue: read(whenTrue), whenFalse: read(whenFalse) };
  },
  "list tuple expression_list": list,
});

function assignment(target: SgNode, parent: SgNode): Role {
  const scope = enclosing(parent, ["class_definition", "function_definition"]);
  const inClass = isKind(scope, "class_definition");
  // A dataclass or a named tuple takes its annotated fields as arguments.
  const owners = inClass && parent.field("type") ? [fieldText(scope, "name")] : [];
  const value = parent.field("right");
  if (!value) return { kind: "declare", empty: false, owners };
  return {
    kind: "write",
    value: expression(value),
    form: !isKind(target, "identifier") ? "member" : scope && !inClass ? "variable" : "constant",
    shared: !isKind(parent.parent(), "expression_statement"),
    owners,
  };
}

function dictionaryEntry(_key: SgNode, pair: SgNode): Role {
  const later = pair.nextAll().filter((entry) => isKind(entry, "pair", "dictionary_splat"));
  if (later.some((entry) => !isKind(entry.field("key"), "string", "integer"))) return role.OVERRIDDEN;
  return role.member(expression(pair.field("value")));
}

function importedName(name: SgNode, dotted: SgNode): Role {
  const parent = dotted.parent();
  if (isSame(parent?.field("module_name"), dotted) || isKind(parent, "relative_import", "aliased_import"))
    return role.ALIASED;
  if (isKind(parent, "case_pattern") && !isSame(dotted.child(0), name)) return role.READ;
  if (!isKind(parent, "import_from_statement"))
    return isKind(parent, "import_statement") ? role.REBOUND : role.UNPACKED;
  const [, dots = "", path = ""] = /^(\.*)(.*)$/.exec(fieldText(parent, "module_name")) ?? [];
  return { kind: "import", module: (dots && `./${"../".repeat(dots.length - 1)}`) + path.replaceAll(".", "/") };
}

function isInspectingBuiltin(callee: SgNode | null | undefined): boolean {
  if (!callee || !INSPECTING_FUNCTIONS.test(callee.text())) return false;
  const namesakes = callee
    .getRoot()
    .root()
    .findAll({ rule: { kind: "identifier", regex: `^${callee.text()}$` } });
  return namesakes.every((node) =>
    isKind(node.parent(), "call", "argument_list", "attribute", "type", "generic_type", "subscript"),
  );
}

function findReflection(root: SgNode, afar: boolean): SgNode | undefined {
  const regex = "^(exec|eval|globals|locals|vars|setattr|__setattr__|__dict__)$";
  return root.findAll({ rule: { any: [{ kind: "wildcard_import" }, { kind: "identifier", regex }] } }).find((node) => {
    if (afar && /^(\*|globals|locals)$/.test(node.text())) return false;
    // A name that is written out is judged as a string.
    if (node.text() === "setattr") return expression(partsOf(node.parent()?.field("arguments"))[1]).kind !== "plain";
    // `model.eval()` is not the built-in.
    return node.text().startsWith("__") || !isSame(node.parent()?.field("attribute"), node);
  });
}

function floorRemainder(left: bigint, right: bigint): bigint {
  return ((left % right) + right) % right;
}

export const python: Language = {
  name: "Python",
  grammar: "python",
  family: "python",
  extensions: ["py", "pyw"],
  names: ["identifier"],
  strings: ["string"],
  roles: {
    "attribute.attribute parenthesized_expression": role.SAME,
    "list tuple set expression_list dictionary pair.value boolean_operator conditional_expression await": role.HOLDER,
    "subscript.value": role.PART,
    "attribute.object": (_node, parent) =>
      /^(index|count|copy)$/.test(fieldText(parent, "attribute")) ? role.READ : role.CALLED_ON,
    "binary_operator unary_operator not_operator comparison_operator subscript slice interpolation format_expression":
      role.READ,
    "expression_statement assert_statement global_statement nonlocal_statement if_statement elif_clause if_clause":
      role.READ,
    "while_statement for_statement.right for_in_clause.right augmented_assignment.right list_splat pair.key": role.READ,
    type: (_node, parent) => (isKind(parent.parent(), "type_alias_statement") ? role.FUNCTION_NAME : role.READ),
    "assignment.right named_expression.value keyword_argument.value default_parameter.value": role.ALIASED,
    "typed_default_parameter.value lambda.body yield match_statement dictionary_splat": role.ALIASED,
    "list_comprehension.body set_comprehension.body generator_expression.body": role.ALIASED,
    argument_list: (_node, parent) =>
      isInspectingBuiltin(parent.parent()?.field("function")) ? role.READ : role.PASSED,
    "call.function": role.callee,
    return_statement: role.RETURN,
    "assignment.left": assignment,
    "keyword_argument.name": (_node, parent) => role.member(expression(parent.field("value"))),
    dotted_name: importedName,
    aliased_import: role.REBOUND,
    "parameters lambda_parameters default_parameter typed_parameter typed_default_parameter": role.PARAMETER,
    "augmented_assignment.left": role.COMPOUND,
    "pattern_list tuple_pattern list_pattern list_splat_pattern": role.UNPACKED,
    "for_statement.left for_in_clause.left": role.LOOP_VARIABLE,
    "named_expression.name": role.unknown("is assigned inside an expression"),
    delete_statement: role.DELETED,
    "function_definition class_definition": role.FUNCTION_NAME,
  },
  stringRoles: {
    "pair.key": dictionaryEntry,
    "subscript.subscript": role.SAME,
    "comparison_operator expression_statement": role.READ,
    argument_list: (_node, parent) =>
      KEY_READERS.test(fieldText(parent.parent(), "function")) ? role.ALIASED : role.IN_STRING,
    "list tuple": (_node, parent) =>
      /^__(all|slots)__$/.test(fieldText(parent.parent(), "left")) ? role.READ : role.IN_STRING,
  },
  functions: ["function_definition", "lambda"],
  loops: [
    "for_statement",
    "while_statement",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
  ],
  branches: ["elif_clause", "except_clause", "match_statement", "conditional_expression", "boolean_operator"],
  arithmetic: {
    literals: UNBOUNDED,
    typing: "exact",
    operators: {
      ...COMMON_OPERATORS,
      "/": () => null,
      "//": (left, right) => (right === 0n ? null : (left - floorRemainder(left, right)) / right),
      "%": (left, right) => (right === 0n ? null : floorRemainder(left, right)),
      "**": power,
    },
  },
  expression,
  isBranch: (node) => (isKind(node, "else_clause") && isKind(node.parent(), "try_statement")) || undefined,
  findReflection,
  recordsHolding: (mention) => {
    const heir = enclosing(mention, ["argument_list"])?.parent();
    return isKind(heir, "class_definition") ? [fieldText(heir, "name")] : [];
  },
  fillsByPosition: (mention) => {
    const callee = isSame(mention.parent()?.field("attribute"), mention) ? mention.parent() : mention;
    const call = callee?.parent();
    return (
      isKind(call, "call") &&
      partsOf(call?.field("arguments")).some((argument) => !isKind(argument, "keyword_argument"))
    );
  },
};
