import { editSource, nodeAt, onOneLine, styleOf, withoutComma } from "./config-file";

/** Removes and appends any number of a top-level list's items in one pass, and keeps every comment. */
export function replaceItems(source: string, key: string, removed: ReadonlySet<number>, added: object[]): string {
  const list = nodeAt(source, [key]);
  if (!list) return replaceItems(editSource(source, { path: [key], value: [] }), key, removed, added);

  const items = list.children ?? [];
  const close = list.offset + list.length - 1;
  const last = added.length > 0 ? -1 : items.findLastIndex((_, index) => !removed.has(index));
  const kept = items.map(({ offset, length }, index) => {
    const gap = withoutComma(source.slice(offset + length, items[index + 1]?.offset ?? close));
    return removed.has(index)
      ? gap.trimStart()
      : `${source.slice(offset, offset + length)}${index === last ? "" : ","}${gap}`;
  });
  const { indent, eol } = styleOf(source);
  const line = eol + indent;
  const body =
    (source.slice(list.offset + 1, items[0]?.offset ?? close) + kept.join("")).trimEnd() +
    added.map((item) => `${line}${indent}${onOneLine(item)}`).join(",");
  return source.slice(0, list.offset + 1) + (body && body + line) + source.slice(close);
}
