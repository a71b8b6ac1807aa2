import { diffArrays } from "diff";
import { stretchesOf } from "@/server/platform/collections";
import { parseSource } from "../trials/hollow/parse-source";

/** Surer signs than the control goes by: to take source for a test here would hide a change. */
export const INLINE_TEST =
  /cfg\([^\n]*test|#\[[\w:]*test|```|import\.meta\.vitest|>>> |def test_\w*\(\)|@Test|\bTEST(_\w+)?\(/;

/** A line of source, or the whole of a test. */
interface Piece {
  text: string;
  isTest: boolean;
}

async function piecesOf(path: string, content: Buffer): Promise<Piece[]> {
  const source = await parseSource(path, content);
  const text = content.toString("latin1");
  const shift = source?.byteOrderMark.length ?? 0;
  const spans = (source?.table.inlineTests(source) ?? [])
    .map(({ start, end }) => ({ start: start + shift, end: end + shift }))
    .sort((a, b) => a.start - b.start);
  // Each line of a doc comment is a span of its own, and a test module holds those of its tests.
  const endOf = (stretch: typeof spans): number => stretch.reduce((last, { end }) => Math.max(last, end), 0);
  const pieces: Piece[] = [];
  const addSource = (part: string): void => {
    for (const line of part.match(/[^\n]*\n|[^\n]+/g) ?? []) pieces.push({ text: line, isTest: false });
  };
  let taken = 0;
  for (const stretch of stretchesOf(spans, ({ start }, before) => !/\S/.test(text.slice(endOf(before), start)))) {
    const [from, to] = [stretch[0]?.start ?? 0, endOf(stretch)];
    if (!INLINE_TEST.test(text.slice(from, to))) continue;
    const lineStart = text.lastIndexOf("\n", from - 1) + 1;
    const start = /\S/.test(text.slice(lineStart, from)) ? from : Math.max(lineStart, taken);
    const end = text[to - 1] === "\n" ? to : to + (/^[ \t]*\r?\n/.exec(text.slice(to, to + 200))?.[0].length ?? 0);
    addSource(text.slice(taken, start));
    pieces.push({ text: text.slice(start, end), isTest: true });
    taken = end;
  }
  addSource(text.slice(taken));
  return pieces;
}

export async function holdsTests(path: string, content: Buffer): Promise<boolean> {
  return (await piecesOf(path, content)).some(({ isTest }) => isTest);
}

/** The new source of a file, with the tests that the old one held. Null where the tests are the same. */
export async function withOldTests(path: string, before: Buffer, after: Buffer): Promise<Buffer | null> {
  const [old, now] = [await piecesOf(path, before), await piecesOf(path, after)];
  const [oldTests = [], newTests = []] = [old, now].map((pieces) =>
    pieces.filter(({ isTest }) => isTest).map(({ text }) => text),
  );
  if (oldTests.join("\0") === newTests.join("\0")) return null;
  const comparator = (a: Piece, b: Piece): boolean => a.isTest === b.isTest && (a.isTest || a.text === b.text);
  const merged = diffArrays(old, now, { comparator }).flatMap(({ value, added, removed }) =>
    value.map(({ text, isTest }) => {
      if (!isTest) return removed ? "" : text;
      return added ? "" : (oldTests.shift() ?? "").replace(/(?<!\n)$/, "\n");
    }),
  );
  return Buffer.from(merged.join(""), "latin1");
}
