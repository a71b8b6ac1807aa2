import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, UNBOUNDED, signed, unsigned } from "./arithmetic";
import {
  NOT_CONSTANT,
  bareName,
  expressionReader,
  group,
  integer,
  plainString,
  qualifiedName,
  unreadable,
} from "./expressions";
import type { DeclaredType, Expression, Language, Role } from "./language";
import { enclosing, fieldText, hasToken, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

const LIST_TYPES = ["slice_type", "array_type", "implicit_length_array_type"];

function typeNamed(name: string): DeclaredType {
  const [match, sign, bits] = /^(u?)int(8|16|32|64)?$/.exec(name === "byte" ? "uint8" : name) ?? [];
  return { name, range: match ? (sign ? unsigned : signed)(Number(bits ?? 64)) : null };
}

function typeOf(node: SgNode | undefined): DeclaredType | undefined {
  const name = fieldText(node, "type");
  return name ? typeNamed(name) : undefined;
}

/** A callee cannot change the length of its caller's slice. */
function compositeLiteral(node: SgNode): Expression {
  const type = node.field("type");
  const entries = partsOf(node.field("body"));
  if (!isKind(type, ...LIST_TYPES)) return NOT_CONSTANT;
  if (entries.some((entry) => isKind(entry, "keyed_element"))) return unreadable("has entries placed by index");
  const length = type?.field("length");
  return { kind: "list", entries: entries.length, size: length ? expression(length) : undefined, fixed: true };
}

const expression = expressionReader({
  int_literal: (node) => integer(node.text()),
  "interpreted_string_literal raw_string_literal": plainString,
  iota: bareName,
  selector_expression: qualifiedName("operand", "field"),
  literal_element: group,
  unary_expression: (node, read) => ({
    kind: "unary",
    operator: fieldText(node, "operator").replace("^", "~"),
    operand: read(node.field("operand")),
  }),
  composite_literal: compositeLiteral,
  call_expression: (node, read) => {
    const type = typeNamed(fieldText(node, "function"));
    return type.range ? { kind: "cast", type, operand: read(partsOf(node.field("arguments"))[0]) } : NOT_CONSTANT;
  },
});

function withIota(value: Expression, iota: number): Expression {
  switch (value.kind) {
    case "name":
      return value.name === "iota" ? integer(String(iota)) : value;
    case "group":
      return withIota(value.inner, iota);
    case "unary":
    case "cast":
      return { ...value, operand: withIota(value.operand, iota) };
    case "binary":
      return { ...value, left: withIota(value.left, iota), right: withIota(value.right, iota) };
    default:
      return value;
  }
}

function valueFor(name: SgNode, names: SgNode[], values: SgNode | null | undefined): Expression {
  const listed = partsOf(values);
  return listed.length === names.length
    ? expression(listed[names.findIndex((each) => isSame(each, name))])
    : unreadable("is assigned by unpacking");
}

function namesOf(spec: SgNode): SgNode[] {
  return spec.fieldChildren("name").filter((name) => name.isNamed());
}

/** A constant with no value repeats the last one that has. */
function constant(name: SgNode, spec: SgNode): Role {
  const specs = partsOf(spec.parent());
  const iota = specs.findIndex((each) => isSame(each, spec));
  const model = specs.slice(0, iota + 1).findLast((each) => each.field("value"));
  const value = withIota(valueFor(name, namesOf(spec), model?.field("value")), iota);
  return { kind: "write", value, form: "constant", declares: true, type: typeOf(model) };
}

function variable(name: SgNode, spec: SgNode): Role {
  const isField = isKind(spec, "field_declaration");
  const [values, length, type] = [spec.field("value"), spec.field("type")?.field("length"), typeOf(spec)];
  const form = isField ? "member" : "variable";
  if (values) return { kind: "write", value: valueFor(name, namesOf(spec), values), form, declares: true, type };
  if (length)
    return {
      kind: "write",
      value: { kind: "list", entries: null, size: expression(length), fixed: true },
      form,
      declares: true,
    };
  if (!isField) return { kind: "declare", empty: true, type };
  const record = enclosing(spec, ["struct_type"])?.parent();
  if (!isKind(record, "type_spec"))
    return role.unknown("is a field of an unnamed struct, which may be filled by position");
  return { kind: "declare", empty: false, type, owners: [fieldText(record, "name")] };
}

function listed(target: SgNode, list: SgNode): Role {
  const statement = list.parent();
  if (!statement || !isSame(statement.field("left") ?? statement.field("alias"), list)) return role.ALIASED;
  if (isKind(statement, "range_clause")) return role.LOOP_VARIABLE;
  if (!isKind(statement, "assignment_statement", "short_var_declaration")) return role.UNPACKED;
  if (!hasToken(statement, "=", ":=")) return role.COMPOUND;
  const value = valueFor(target, partsOf(list), statement.field("right"));
  return { ...role.assigned(target, value), declares: hasToken(statement, ":=") || undefined };
}

function element(node: SgNode, holder: SgNode): Role {
  const entry = holder.parent();
  if (!isKind(entry, "keyed_element") || !isSame(entry?.field("key"), holder))
    return isKind(node, "interpreted_string_literal") ? role.IN_STRING : role.ALIASED;
  const isIndex = isKind(entry?.parent()?.parent()?.field("type"), "map_type", ...LIST_TYPES);
  if (isIndex && !isKind(node, "interpreted_string_literal")) return role.READ;
  return role.member(expression(entry?.field("value")));
}

function isPositional(body: SgNode | null | undefined): boolean {
  return partsOf(body).some((entry) => {
    const value = partsOf(entry.field("value") ?? entry)[0];
    return isKind(value, "literal_value")
      ? isPositional(value)
      : !isKind(entry, "keyed_element") && !isKind(value, "composite_literal");
  });
}

function typeUser(mention: SgNode): SgNode | undefined {
  return mention.ancestors().find((ancestor) => !/_type$/.test(String(ancestor.kind())));
}

function madeBy(mention: SgNode): SgNode[] {
  const [parent, user] = [mention.parent(), typeUser(mention)];
  if (!user) return [];
  if (isKind(user, "argument_list")) return fieldText(user.parent(), "function") === "new" ? [user] : [];
  if (isKind(user, "var_spec"))
    return user.field("value") || !isKind(parent, "var_spec", "qualified_type") ? [] : [user];
  if (!isKind(user, "composite_literal")) return [];
  // `return Header{}, err` gives a value that nobody is to use.
  if (/^return .*\{\}, (?!nil$|true$)/.test(user.parent()?.parent()?.text() ?? "")) return [];
  if (isKind(parent, "composite_literal", "qualified_type")) return [user];
  return partsOf(user.field("body")).filter((entry) => entry.text().endsWith("}"));
}

export const go: Language = {
  name: "Go",
  grammar: "go",
  family: "go",
  extensions: ["go"],
  names: ["identifier", "field_identifier"],
  strings: ["interpreted_string_literal", "raw_string_literal"],
  roles: {
    "selector_expression.field parenthesized_expression": role.SAME,
    "index_expression.operand": role.PART,
    "selector_expression.operand": role.LENT_TO_METHOD,
    unary_expression: (_node, parent) => (fieldText(parent, "operator") === "&" ? role.ADDRESS_TAKEN : role.READ),
    "binary_expression index_expression slice_expression array_type if_statement for_statement for_clause range_clause":
      role.READ,
    "expression_switch_statement send_statement type_conversion_expression variadic_argument": role.READ,
    argument_list: role.PASSED,
    "call_expression.function": role.callee,
    expression_list: listed,
    literal_element: element,
    "const_spec.name": constant,
    "var_spec.name field_declaration.name": variable,
    "parameter_declaration variadic_parameter_declaration": role.PARAMETER,
    "inc_statement dec_statement": role.INCREMENTED,
    "function_declaration method_declaration": role.FUNCTION_NAME,
  },
  stringRoles: {
    literal_element: element,
    "index_expression.index": role.SAME,
    "binary_expression import_spec": role.READ,
  },
  functions: ["function_declaration", "method_declaration", "func_literal"],
  loops: ["for_statement"],
  branches: [
    "expression_switch_statement",
    "type_switch_statement",
    "select_statement",
    "labeled_statement",
    "binary_expression",
  ],
  arithmetic: {
    literals: UNBOUNDED,
    typing: "exact",
    operators: { ...COMMON_OPERATORS, "&^": (left, right) => left & ~right },
  },
  sharesConstants: "folder",
  hoistsConstants: true,
  expression,
  isBranch: (node) =>
    (isKind(node, "source_file") && /^\/\/(go:build| \+build) ignore\b/m.test(node.text())) || undefined,
  typeNames: ["type_identifier"],
  fillsByPosition: (mention) => {
    const user = typeUser(mention);
    return isKind(user, "composite_literal") && isPositional(user?.field("body"));
  },
  madeBy,
  recordsHolding: (mention) => {
    const user = typeUser(mention);
    return isKind(user, "type_spec", "type_alias") ? [fieldText(user, "name")] : [];
  },
};
