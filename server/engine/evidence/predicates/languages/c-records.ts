import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, hasToken, isKind, partsOf } from "./nodes";

const RECORDS = ["struct_specifier", "class_specifier", "union_specifier"];

function typeUser(type: SgNode): SgNode | null {
  const parent = type.parent();
  return parent &&
    isKind(parent, ...RECORDS, "type_descriptor", "qualified_identifier", "template_argument_list", "template_type")
    ? typeUser(parent)
    : parent;
}

function aliasesOf(type: SgNode): string[] {
  const user = typeUser(type);
  if (isKind(user, "alias_declaration")) return [fieldText(user, "name")];
  if (!isKind(user, "type_definition")) return [];
  return user?.fieldChildren("declarator").flatMap((declarator) => /\w+/.exec(declarator.text()) ?? []) ?? [];
}

/** The names of the record around a node, unless a constructor stands between its fields and their initialisers. */
export function ownersOf(member: SgNode): string[] {
  const record = enclosing(member, RECORDS);
  if (!record) return [];
  const name = fieldText(record, "name");
  if (name && partsOf(record.field("body")).some((part) => fieldText(part.field("declarator"), "declarator") === name))
    return [];
  return [...(name ? [name] : []), ...recordsHolding(record)];
}

export function recordsHolding(type: SgNode): string[] {
  const user = typeUser(type);
  return user && isKind(user, "field_declaration", "base_class_clause") ? ownersOf(user) : aliasesOf(type);
}

function isPositional(list: SgNode): boolean {
  // `{0}` clears a record before its fields are assigned.
  if (/^\{\s*0\s*\}$/.test(list.text())) return false;
  return partsOf(list).some((entry) => {
    const value = isKind(entry, "initializer_pair") ? entry.field("value") : entry;
    return value && isKind(value, "initializer_list") ? isPositional(value) : value === entry;
  });
}

/** The braces whose type this mention gives, at whatever distance: `return {4};` has that of its function. */
function initialisersOf(type: SgNode): SgNode[] {
  const user = typeUser(type);
  if (!user) return [];
  if (isKind(user, "function_definition"))
    return user.findAll({ rule: { kind: "initializer_list", inside: { kind: "return_statement" } } });
  if (isKind(user, "parameter_declaration")) {
    const name = fieldText(enclosing(user, ["function_declarator"]), "declarator");
    const lists = type
      .getRoot()
      .root()
      .findAll({ rule: { kind: "initializer_list", inside: { kind: "argument_list" } } });
    return lists.filter((list) => fieldText(list.parent()?.parent(), "function").endsWith(name));
  }
  if (
    !isKind(
      user,
      "declaration",
      "field_declaration",
      "compound_literal_expression",
      "new_expression",
      "call_expression",
    )
  )
    return [];
  const values = [user, ...user.fieldChildren("declarator")].flatMap(partsOf);
  return values.filter((value) => isKind(value, "initializer_list", "argument_list"));
}

export function fillsByPosition(type: SgNode): boolean {
  return initialisersOf(type).some(isPositional);
}

export function madeBy(type: SgNode): SgNode[] {
  const user = typeUser(type);
  if (user && isKind(user, "cast_expression")) return [user];
  // A static one starts as zeros.
  const isStatic = user && (hasToken(user, "static") || !enclosing(user, ["function_definition"]));
  const isBare = user?.fieldChildren("declarator").some((each) => isKind(each, "identifier", "array_declarator"));
  if (isStatic && isBare && isKind(user, "declaration") && !hasToken(user, "extern")) return [user];
  return initialisersOf(type).flatMap((list) => {
    const isArray = isKind(list.parent()?.field("declarator"), "array_declarator");
    return isArray ? partsOf(list) : [list];
  });
}

export function mayBeSetUnnamed(field: SgNode): boolean {
  const record = enclosing(field, RECORDS);
  return record !== undefined && (isKind(record, "union_specifier") || fillsByPosition(record));
}
