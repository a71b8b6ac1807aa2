import type { SgNode } from "@ast-grep/napi";

export const FUNCTIONS = ["arrow_function", "function_expression", "generator_function", "method_definition"];
export const NAMES = ["identifier", "property_identifier", "shorthand_property_identifier", "string_fragment"];

export function anyKind(kinds: string[]): { any: { kind: string }[] } {
  return { any: kinds.map((kind) => ({ kind })) };
}

export function isFunction(node: SgNode): boolean {
  return FUNCTIONS.includes(String(node.kind()));
}

export function argumentsOf(call: SgNode): SgNode[] {
  const children = call.field("arguments")?.children() ?? [];
  return children.filter((node) => node.isNamed() && !node.is("comment"));
}

/** `retry: 0`, `fails: false` */
export function isSwitchedOff(node: SgNode | null): boolean {
  return node !== null && node.is("pair") && /^(false|0|undefined)$/.test(node.field("value")?.text() ?? "");
}

/** The names in a callee or in options. A table given to `each`, or a condition given to `skipIf`, is only data. */
export function namesIn(node: SgNode): string[] {
  if (NAMES.includes(String(node.kind()))) return [node.text()];
  if (isFunction(node) || isSwitchedOff(node)) return [];
  return (node.is("call_expression") ? node.children().slice(0, 1) : node.children()).flatMap(namesIn);
}
