import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, signed, unsigned } from "./arithmetic";
import {
  NOT_CONSTANT,
  REPETITION,
  cast,
  enumValue,
  expressionReader,
  group,
  integer,
  qualifiedName,
} from "./expressions";
import type { DeclaredType, Expression, Language, Role } from "./language";
import { enclosing, fieldText, hasToken, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

const READING_METHODS =
  /^(len|is_empty|iter|first|last|get|contains|clone|to_vec|to_string|into|try_into|min|max|pow|to_[bln]e(_bytes)?|(checked|wrapping|saturating)_\w+)$/;
const READING_MACROS =
  /^(e?print(ln)?|write(ln)?|format|panic|(debug_)?assert(_eq|_ne)?|vec|(log::)?(trace|debug|info|warn|error))$/;

/** `usize` is taken at 32 bits, because some platform gives no more. */
function typeNamed(name: string): DeclaredType {
  const [, sign, bits] = /^([iu])(8|16|32|64|128|size)$/.exec(name) ?? [];
  return { name, range: bits ? (sign === "u" ? unsigned : signed)(bits === "size" ? 32 : Number(bits)) : null };
}

function typeOf(node: SgNode): DeclaredType | undefined {
  const name = fieldText(node, "type");
  return name ? typeNamed(name) : undefined;
}

function vector(node: SgNode): Expression {
  const tokens =
    partsOf(node)
      .find((part) => isKind(part, "token_tree"))
      ?.children()
      .slice(1, -1)
      .filter((token) => !/comment$/.test(String(token.kind()))) ?? [];
  if (fieldText(node, "macro") !== "vec") return NOT_CONSTANT;
  if (tokens.some((token) => token.text() === ";")) return REPETITION;
  // A comma between angle brackets or a closure's bars does not end an entry.
  if (tokens.some((token) => !token.isNamed() && /[<|#]/.test(token.text()))) return NOT_CONSTANT;
  const commas = tokens.slice(0, -1).filter((token) => token.text() === ",").length;
  return { kind: "list", entries: tokens.length && commas + 1, fixed: false };
}

const expression = expressionReader({
  integer_literal: (node) => {
    const [, digits = "", suffix = ""] = /^(.+?)([iu](?:\d+|size))?$/.exec(node.text()) ?? [];
    // Rust has no octal with a bare leading zero.
    return integer(digits.replace(/^[0_]+(?=\d)/, ""), typeNamed(suffix).range ?? undefined);
  },
  field_expression: qualifiedName("value", "field"),
  scoped_identifier: qualifiedName("path", "name"),
  "block else_clause": group,
  // The last expression of a block is its value only when no semicolon follows.
  expression_statement: (node, read) => (hasToken(node, ";") ? NOT_CONSTANT : group(node, read)),
  type_cast_expression: cast(typeNamed),
  array_expression: (node) => {
    if (node.field("length")) return REPETITION;
    const entries = partsOf(node);
    return entries.some((entry) => isKind(entry, "attribute_item"))
      ? NOT_CONSTANT
      : { kind: "list", entries: entries.length, fixed: true };
  },
  reference_expression: (node, read) =>
    isKind(node.field("value"), "array_expression") ? read(node.field("value")) : NOT_CONSTANT,
  macro_invocation: vector,
});

function binding(_name: SgNode, item: SgNode): Role {
  const value = item.field("value");
  if (!value) return { kind: "declare", empty: true, type: typeOf(item) };
  return {
    kind: "write",
    value: expression(value),
    form: hasToken(item, "mut") ? "variable" : "constant",
    declares: true,
    type: typeOf(item),
  };
}

function field(_name: SgNode, declaration: SgNode): Role {
  const length = declaration.field("type")?.field("length");
  const record = enclosing(declaration, ["struct_item"]);
  if (
    !length &&
    record &&
    attributesOf(record).some((attribute) => /\b(Deserialize|Decode|FromBytes|Parser)\b/.test(attribute))
  )
    return role.unknown("is a field that a derived deserialiser sets");
  const owners = record ? [fieldText(record, "name")] : [];
  if (!length) return { kind: "declare", empty: false, type: typeOf(declaration), owners };
  return {
    kind: "write",
    value: { kind: "list", entries: null, size: expression(length), fixed: true },
    form: "member",
    declares: true,
  };
}

function imported(name: SgNode): Role {
  const paths = name
    .ancestors()
    .map((ancestor) => (isKind(ancestor, "scoped_use_list") ? fieldText(ancestor, "path") : ""));
  const segments = [...paths.reverse(), fieldText(name, "path")].filter(Boolean).join("::").split("::");
  const [root, ...modules] = segments;
  return /^(crate|self|super)$/.test(root ?? "")
    ? { kind: "import", module: modules.filter((each) => each !== "super").join("/") || "src" }
    : role.REBOUND;
}

function inMacro(token: SgNode): Role {
  const macro = fieldText(enclosing(token, ["macro_invocation"]), "macro");
  if (/^(=|:)$/.test(token.next()?.text() ?? "")) return role.unknown("may be assigned inside a macro");
  const isPlainArgument =
    /^[,)\]]$/.test(token.next()?.text() ?? "") &&
    !/\bmut\b|[^=!<>]=[^=]|<<=|>>=/.test(
      enclosing(token, ["macro_invocation"])
        ?.text()
        .replace(/"[^"]*"/g, "") ?? "",
    );
  return READING_MACROS.test(macro) && isPlainArgument
    ? role.ALIASED
    : { kind: "lend", reason: "is passed to a macro that may change it" };
}

function attributesOf(node: SgNode): string[] {
  const inside = isKind(node, "field_initializer")
    ? ["inner_attribute_item", "attribute_item"]
    : ["inner_attribute_item"];
  const attributes = partsOf(node).filter((part, index) => index === 0 && isKind(part, ...inside));
  for (
    let before = node.prev();
    before && isKind(before, "attribute_item", "line_comment", "block_comment");
    before = before.prev()
  )
    attributes.push(before);
  return attributes.map((attribute) => attribute.text());
}

/** A struct literal names every field or copies it, and a derived `default` does neither. */
function madeBy(mention: SgNode): SgNode[] {
  const parent = mention.parent();
  if (!parent || !isKind(parent, "struct_item")) return [];
  return attributesOf(parent).some((each) => /\bDefault\b/.test(each)) ? [parent] : [];
}

const MATCHED: Role = { kind: "lend", reason: "is matched against a pattern, which may borrow it" };

export const rust: Language = {
  name: "Rust",
  grammar: "rust",
  family: "rust",
  extensions: ["rs"],
  names: ["identifier", "field_identifier", "shorthand_field_identifier"],
  typeNames: ["type_identifier"],
  strings: ["string_literal"],
  roles: {
    "field_expression.field scoped_identifier.name parenthesized_expression": role.SAME,
    "tuple_expression array_expression": role.HOLDER,
    index_expression: (node, parent) => (isSame(parent.child(0), node) ? role.PART : role.READ),
    "field_expression.value": (_node, parent) =>
      READING_METHODS.test(fieldText(parent, "field")) ? role.READ : role.LENT_TO_METHOD,
    reference_expression: (_node, parent) =>
      hasToken(parent, "mut") ? role.ADDRESS_TAKEN : { kind: "lend", reason: "has its address taken" },
    "binary_expression unary_expression type_cast_expression range_expression array_type if_expression while_expression":
      role.READ,
    "compound_assignment_expr.right enum_variant.value range_pattern scoped_identifier.path mod_item": role.READ,
    "assignment_expression.right const_item.value static_item.value field_initializer.value shorthand_field_initializer":
      role.ALIASED,
    "match_arm.value closure_expression.body for_expression.value": role.ALIASED,
    "let_declaration.value": (_node, parent) =>
      isKind(parent.field("pattern"), "identifier") ? role.ALIASED : MATCHED,
    "match_expression.value let_condition.value": MATCHED,
    // A pattern that names a constant compares with it; any other name binds.
    "match_pattern or_pattern": (node) => (/(^|::)[A-Z]\w*$/.test(node.text()) ? role.READ : role.UNPACKED),
    arguments: role.PASSED,
    "call_expression.function": role.callee,
    token_tree: inMacro,
    return_expression: role.RETURN,
    block: (_node, parent) => (isKind(parent.parent(), "function_item") ? role.RETURN : role.ALIASED),
    "const_item.name static_item.name let_declaration.pattern": binding,
    "field_declaration.name": field,
    "field_initializer.field": (_node, parent) => role.member(expression(parent.field("value"))),
    "enum_variant.name": (_node, parent) => ({
      kind: "write",
      value: parent.field("body") ? NOT_CONSTANT : enumValue(parent, ["enum_variant"], expression),
      form: "symbol",
    }),
    "assignment_expression.left": role.assignment(expression),
    "use_declaration use_list": imported,
    use_as_clause: role.REBOUND,
    "parameter closure_parameters": role.PARAMETER,
    "compound_assignment_expr.left": role.COMPOUND,
    "tuple_pattern tuple_struct_pattern field_pattern slice_pattern": role.UNPACKED,
    "for_expression.pattern": role.LOOP_VARIABLE,
    function_item: role.FUNCTION_NAME,
  },
  stringRoles: { "binary_expression match_pattern token_tree": role.READ },
  functions: ["function_item", "closure_expression"],
  loops: ["for_expression", "while_expression", "loop_expression"],
  branches: ["match_expression", "binary_expression"],
  arithmetic: { literals: signed(32), typing: "inferred", operators: COMMON_OPERATORS },
  hoistsConstants: true,
  madeBy,
  expression,
  isBranch: (node) => attributesOf(node).some((attribute) => /^#!?\[\s*cfg\s*\(/.test(attribute)) || undefined,
  isTestCode: (node) =>
    node
      .ancestors()
      .some(
        (ancestor) =>
          isKind(ancestor, "mod_item", "function_item") &&
          attributesOf(ancestor).some((attribute) => /^#\[(cfg\(test\)|test)\]$/.test(attribute)),
      ),
};
