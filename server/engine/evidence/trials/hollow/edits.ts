import type { SgNode } from "@ast-grep/napi";

/** Byte offsets, of which the end is not included. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

export function insertAt(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function insertBefore(node: SgNode, text: string): Edit {
  return insertAt(spanOf(node).start, text);
}

export function insertAfter(node: SgNode, text: string): Edit {
  return insertAt(spanOf(node).end, text);
}

/** Insertions at one offset keep their order. An edit inside a replaced stretch is dropped. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((one, other) => one.start - other.start || one.end - other.end)) {
    if (edit.start < copied) continue;
    pieces.push(text.slice(copied, edit.start), edit.text);
    copied = edit.end;
  }
  return pieces.join("") + text.slice(copied);
}

/** Gives a test of whether a stretch overlaps any of the spans, which does not depend on how many they are. */
export function overlapTest(spans: readonly Span[], size: number): (span: Span) => boolean {
  if (spans.length === 0) return () => false;
  const reach = new Uint32Array(size + 1);
  for (const { start, end } of spans) reach[start] = Math.max(reach[start] ?? 0, end, start + 1);
  for (let offset = 1; offset <= size; offset++) reach[offset] = Math.max(reach[offset] ?? 0, reach[offset - 1] ?? 0);
  return ({ start, end }) => (reach[Math.min(Math.max(start, end - 1), size)] ?? 0) > start;
}
