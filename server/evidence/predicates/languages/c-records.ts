import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, isKind, partsOf } from "./nodes";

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

export function fillsByPosition(type: SgNode): boolean {
  const user = typeUser(type);
  if (
    !user ||
    !isKind(
      user,
      "declaration",
      "field_declaration",
      "compound_literal_expression",
      "new_expression",
      "call_expression",
    )
  )
    return false;
  const values = [user, ...user.fieldChildren("declarator")].flatMap(partsOf);
  return values.some((value) => isKind(value, "initializer_list", "argument_list") && isPositional(value));
}

export function mayBeSetUnnamed(field: SgNode): boolean {
  const record = enclosing(field, RECORDS);
  return record !== undefined && (isKind(record, "union_specifier") || fillsByPosition(record));
}
