import type { SgNode } from "@ast-grep/napi";
import { fieldText, isKind } from "../../predicates/languages/nodes";

export const FUNCTIONS = ["arrow_function", "function_expression", "generator_function", "method_definition"];
export const NAMES = ["identifier", "property_identifier", "shorthand_property_identifier", "string_fragment"];

export function isFunction(node: SgNode): boolean {
  return isKind(node, ...FUNCTIONS);
}

/** `retry: 0`, `fails: false` */
export function isSwitchedOff(node: SgNode): boolean {
  return node.is("pair") && /^(false|0|undefined)$/.test(fieldText(node, "value"));
}

/** The names in a callee or in options. A table given to `each`, or a condition given to `skipIf`, is only data. */
export function namesIn(node: SgNode): string[] {
  if (isKind(node, ...NAMES)) return [node.text()];
  if (isFunction(node) || isSwitchedOff(node)) return [];
  return (node.is("call_expression") ? node.children().slice(0, 1) : node.children()).flatMap(namesIn);
}
