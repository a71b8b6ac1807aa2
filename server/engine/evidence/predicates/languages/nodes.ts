import type { SgNode } from "@ast-grep/napi";

export function kindOf(node: SgNode | null | undefined): string {
  return node ? String(node.kind()) : "";
}

export function isKind(node: SgNode | null | undefined, ...kinds: readonly string[]): boolean {
  return kinds.includes(kindOf(node));
}

/** A rule for `find`. */
export function anyKind(kinds: readonly string[]): { any: { kind: string }[] } {
  return { any: kinds.map((kind) => ({ kind })) };
}

export function isSame(one: SgNode | null | undefined, other: SgNode | null | undefined): boolean {
  return one?.id() === other?.id();
}

export function fieldText(node: SgNode | null | undefined, field: string): string {
  return node?.field(field)?.text() ?? "";
}

/** Named children, without comments. */
export function partsOf(node: SgNode | null | undefined): SgNode[] {
  return node?.namedChildren().filter((child) => !/comment$|^line_continuation$/.test(kindOf(child))) ?? [];
}

export function hasToken(node: SgNode | null | undefined, ...tokens: readonly string[]): boolean {
  return node?.children().some((child) => tokens.includes(child.text())) ?? false;
}

export function enclosing(node: SgNode, kinds: readonly string[]): SgNode | undefined {
  return node.ancestors().find((ancestor) => isKind(ancestor, ...kinds));
}

export function startOf(node: SgNode): number {
  return node.range().start.index;
}

export function contains(outer: SgNode, inner: SgNode): boolean {
  return startOf(outer) <= startOf(inner) && inner.range().end.index <= outer.range().end.index;
}
