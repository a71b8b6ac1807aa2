import type { SgNode } from "@ast-grep/napi";
import { contains, fieldText, isKind, isSame, kindOf, partsOf } from "./nodes";

// The shapes that all the grammars share, under their various names.

const kinds = (list: string): string[] => list.split(" ");

export const CLASSES = kinds(
  "class_definition class_declaration abstract_class_declaration class class_specifier struct_specifier " +
    "enum_declaration interface_declaration record_declaration struct_item enum_item impl_item trait_item type_spec",
);
export const CALLS = kinds(
  "call call_expression new_expression method_invocation object_creation_expression macro_invocation",
);
export const ARGUMENTS = kinds("argument_list arguments token_tree");
export const SPREADS = kinds("spread_element dictionary_splat list_splat base_field_initializer");
export const ENTRIES = kinds("pair keyed_element field_initializer initializer_pair keyword_argument");
const MEMBERS = kinds(
  "attribute member_expression selector_expression field_expression field_access method_invocation " +
    "scoped_identifier qualified_identifier qualified_type",
);
const SUBSCRIPTS = kinds("subscript subscript_expression index_expression array_access");
const ASSIGNMENTS = kinds(
  "assignment augmented_assignment named_expression assignment_expression augmented_assignment_expression " +
    "assignment_statement compound_assignment_expr short_var_declaration variable_declarator init_declarator " +
    "field_definition public_field_definition field_declaration const_spec var_spec const_item static_item " +
    "let_declaration preproc_def preproc_function_def enumerator enum_assignment enum_variant",
);

function firstField(node: SgNode | null | undefined, fields: string): SgNode | undefined {
  return kinds(fields).flatMap((field) => node?.field(field) ?? [])[0];
}

export function isName(node: SgNode | null | undefined): boolean {
  return /identifier(_pattern)?$/.test(kindOf(node)) && !isKind(node, ...MEMBERS);
}

export function isSelf(node: SgNode | null | undefined): boolean {
  return /^(self|this|cls|Self)$/.test(node?.text() ?? "");
}

/** What is put here is published, and not yet used. */
export function isExport(node: SgNode | null | undefined): boolean {
  return /^(module\.exports|exports|export default)\b/.test(node?.text() ?? "");
}

/** The text of a key that is written out as a plain string. */
export function stringKey(node: SgNode | null | undefined): string | undefined {
  return /^\[?(["'`])([^"'`$\\]*)\1\]?$/.exec(node?.text() ?? "")?.[2];
}

export interface Access {
  node: SgNode;
  object: SgNode;
  /** Undefined when it is computed. */
  key: string | undefined;
  /** Undefined for a subscript. */
  name?: SgNode;
}

/** `object.key` or `object[key]`. */
export function accessAt(node: SgNode | null | undefined): Access | undefined {
  if (!node || !isKind(node, ...MEMBERS, ...SUBSCRIPTS)) return undefined;
  const parts = partsOf(node);
  const [object, last] = [parts[0], node.field("name") ?? parts.at(-1)];
  if (!object || !last || isSame(object, last)) return undefined;
  return isKind(node, ...SUBSCRIPTS)
    ? { node, object, key: stringKey(last) }
    : { node, object, key: last.text(), name: last };
}

/** The `header` of `header.version` or of `header["version"]`. */
export function qualifierOf(name: SgNode): SgNode | undefined {
  const access = accessAt(name.parent());
  return access && access.key !== undefined && !isSame(access.object, name) ? access.object : undefined;
}

/** The name that an expression or a declarator ends in: `b` in `a.b`, `*b` and `b[4]`. */
export function lastName(node: SgNode | null | undefined): SgNode | undefined {
  if (!node || isName(node)) return node ?? undefined;
  if (isKind(node, ...MEMBERS)) return lastName(accessAt(node)?.name);
  if (kindOf(node).endsWith("_declarator")) return lastName(firstField(node, "declarator name") ?? partsOf(node)[0]);
  return isKind(node, "parenthesized_expression", "pointer_expression", "generic_function", "template_function")
    ? lastName(partsOf(node)[0])
    : undefined;
}

function calledBy(call: SgNode): SgNode | undefined {
  return firstField(call, "function constructor macro name type");
}

export function calleeOf(call: SgNode): SgNode | undefined {
  return lastName(calledBy(call));
}

/** The call that `callee`, with whatever qualifies it, makes. */
export function callOf(callee: SgNode): SgNode | undefined {
  if (isKind(callee, "method_invocation")) return callee;
  const parent = callee.parent();
  return parent && isKind(parent, ...CALLS) && isSame(calledBy(parent), callee) ? parent : undefined;
}

export function argumentsOf(call: SgNode): SgNode[] {
  return partsOf(partsOf(call).findLast((part) => isKind(part, ...ARGUMENTS)));
}

/** What an assignment or a declaration stores into. */
export function targetOf(node: SgNode | null | undefined): SgNode | undefined {
  return isKind(node, ...ASSIGNMENTS) ? firstField(node, "left name pattern declarator property") : undefined;
}

/** The assignment whose target is this very expression. */
export function assignmentTo(target: SgNode): SgNode | undefined {
  const whole = isKind(target.parent(), "expression_list") ? target.parent() : target;
  const parent = whole?.parent();
  return parent && isSame(targetOf(parent), whole) ? parent : undefined;
}

/** The name of a function or a class. One with none of its own has that of what it is assigned to. */
export function nameOf(unit: SgNode): SgNode | undefined {
  if (isKind(unit, "impl_item")) return unit.field("type")?.find({ rule: { kind: "type_identifier" } }) ?? undefined;
  const parent = unit.parent();
  const own = isKind(unit, "lambda_expression") ? undefined : firstField(unit, "name declarator");
  return lastName(own ?? (isKind(parent, "pair") ? parent?.field("key") : targetOf(parent)));
}

/** In order, without the object of a method. */
export function parametersOf(unit: SgNode): SgNode[] {
  let holder: SgNode | null = unit;
  while (holder && !firstField(holder, "parameters parameter")) holder = holder.field("declarator");
  const list = firstField(holder, "parameters parameter");
  return (list && isName(list) ? [list] : partsOf(list))
    .flatMap((each) => {
      const names = each.fieldChildren("name").filter(isName);
      if (names.length > 0) return names;
      return lastName(firstField(each, "pattern declarator left") ?? partsOf(each)[0]) ?? each;
    })
    .filter((name) => !isSelf(name) && !isKind(name, "self_parameter"));
}

const NEVER = /^\(?\s*(false|False|0|None|null)\s*\)?$/;
const LEAVES = /^(return|raise|throw)\b/;

/** Under a test that is written as false, or straight after a `return`. */
export function isDeadCode(node: SgNode): boolean {
  let inner = node;
  for (const outer of node.ancestors()) {
    const otherwise = outer.fieldChildren("alternative").some((side) => contains(side, node));
    if (NEVER.test(fieldText(outer, "condition")) && !otherwise && !isKind(outer, "do_statement")) return true;
    const follows =
      /block$|^(compound_statement|statement_list)$/.test(kindOf(outer)) &&
      !isKind(inner, "function_declaration") &&
      !partsOf(outer).some((part) => isKind(part, "labeled_statement", "case_statement"));
    if (follows && inner.prevAll().some((earlier) => LEAVES.test(earlier.text()))) return true;
    inner = outer;
  }
  return false;
}
