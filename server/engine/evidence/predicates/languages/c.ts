import type { SgNode } from "@ast-grep/napi";
import { COMMON_OPERATORS, signed } from "./arithmetic";
import { declared, enumerator, macroDefinition } from "./c-declarations";
import { expression } from "./c-expressions";
import { fillsByPosition, madeBy, recordsHolding } from "./c-records";
import type { Language, Role } from "./language";
import { fieldText, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

/** The grammar cannot parse a brace that opens in one `#ifdef` and closes in another. */
const LINKAGE_BRACE =
  /^#\s*if(?:def __cplusplus| defined ?\(?__cplusplus\)?)\s*\n\s*(?:extern "C"\s*\{|\};?)[ \t]*(?:\/\*[^*\n]*\*\/|\/\/.*)?\s*\n#\s*endif\b/gm;

function designated(_name: SgNode, designator: SgNode): Role {
  const pair = designator.parent();
  if (!isSame(pair?.fieldChildren("designator").at(-1), designator))
    return role.unknown("has a part of it initialised");
  return role.member(expression(pair?.field("value")));
}

/** `#ifndef X`, `#define X`, around a whole file. Around the subject's own definition it is a default that a build may replace. */
function isIncludeGuard(node: SgNode, write: SgNode): boolean {
  if (!isKind(node, "preproc_ifdef") || !/^#\s*ifndef/.test(node.text()) || node.field("alternative")) return false;
  const [name, first] = partsOf(node);
  const isFirst =
    isKind(node.parent(), "translation_unit") &&
    partsOf(node.parent()).every((other) => isSame(other, node) || isKind(other, "preproc_include", "preproc_call"));
  return (
    isFirst && isKind(first, "preproc_def") && fieldText(first, "name") === name?.text() && write.text() !== name.text()
  );
}

export const c: Language = {
  name: "C",
  grammar: "c",
  family: "c",
  extensions: ["c", "h"],
  names: ["identifier", "field_identifier", "type_identifier"],
  strings: [],
  unparsed: ["preproc_arg"],
  roles: {
    "field_expression.field parenthesized_expression": role.SAME,
    "conditional_expression comma_expression cast_expression.value": role.HOLDER,
    "subscript_expression.argument field_expression.argument": role.PART,
    pointer_expression: (_node, parent) => (fieldText(parent, "operator") === "&" ? role.ADDRESS_TAKEN : role.PART),
    "binary_expression unary_expression sizeof_expression expression_statement subscript_expression subscript_designator":
      role.READ,
    "if_statement while_statement do_statement for_statement switch_statement case_statement bitfield_clause":
      role.READ,
    "array_declarator.size enumerator.value preproc_if preproc_elif preproc_ifdef preproc_defined": role.READ,
    "struct_specifier enum_specifier union_specifier declaration.type field_declaration.type parameter_declaration.type":
      role.READ,
    "assignment_expression.right init_declarator.value initializer_list initializer_pair.value": role.ALIASED,
    argument_list: role.PASSED,
    type_descriptor: { kind: "lend", reason: "stands where a type or a macro's argument may" },
    "preproc_def.value preproc_function_def.value": { kind: "lend", reason: "is used by a macro, which may change it" },
    return_statement: role.RETURN,
    "declaration field_declaration parameter_declaration init_declarator array_declarator pointer_declarator": declared,
    "preproc_def.name": macroDefinition,
    "enumerator.name": enumerator,
    field_designator: designated,
    "assignment_expression.left": role.assignment(expression),
    update_expression: role.INCREMENTED,
    preproc_call: role.unknown("is undefined, or named by a directive"),
    "function_declarator preproc_function_def.name type_definition": role.FUNCTION_NAME,
  },
  stringRoles: {},
  functions: ["function_definition"],
  loops: ["for_statement", "while_statement", "do_statement"],
  branches: [
    "switch_statement",
    "conditional_expression",
    "binary_expression",
    "sizeof_expression",
    "labeled_statement",
    "preproc_if",
    "preproc_ifdef",
  ],
  arithmetic: { literals: signed(32), typing: "promoted", operators: COMMON_OPERATORS },
  sharesConstants: "headers",
  hasTextualMacros: true,
  expression,
  prepare: (text) => text.replace(LINKAGE_BRACE, (lines) => lines.replace(/[^\n]/g, "")),
  isBranch: (node, write) => (isIncludeGuard(node, write) ? false : undefined),
  fillsByPosition,
  madeBy,
  recordsHolding,
};
