import { diffArrays } from "diff";
import { declarationsIn } from "@/server/engine/evidence/test-source/declarations";
import { addsOnlyImports, withoutUnusedImports } from "./imports";

/** A test with all that it holds, such as subtests. */
export interface WholeTest {
  /** Tells it from the others in its file, in both versions. */
  key: string;
  line: number;
  endLine: number;
  text: string;
  /** The blank lines above it, which go with it. */
  gap: string;
}

/** A test, or a line that is part of none. */
type Piece = WholeTest | string;

const isTest = (piece: Piece): piece is WholeTest => typeof piece !== "string";
const textOf = (piece: Piece): string => (isTest(piece) ? piece.gap + piece.text : piece);

async function piecesOf(path: string, text: string): Promise<Piece[]> {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const [pieces, seen] = [[] as Piece[], new Map<string, number>()];
  let taken = 0;
  for (const { name, scopes, line, endLine } of await declarationsIn(path, text)) {
    if (line <= taken) continue;
    let start = line - 1;
    while (start > taken && lines[start - 1]?.trim() === "") start -= 1;
    const title = [...scopes, name].join(" > ");
    const use = (seen.get(title) ?? 0) + 1;
    seen.set(title, use);
    for (const each of lines.slice(taken, start)) pieces.push(each);
    const [gap, body] = [lines.slice(start, line - 1).join(""), lines.slice(line - 1, endLine).join("")];
    pieces.push({ key: use > 1 ? `${title} (${use})` : title, line, endLine, text: body, gap });
    taken = endLine;
  }
  return pieces.concat(lines.slice(taken));
}

/** Python has no empty class, and a JavaScript runner may fail an empty suite. */
function withoutEmptyGroups(path: string, before: string, text: string): string {
  const empty = path.endsWith(".py")
    ? /(?<!^[@)].*\r?\n)(?<![^\n])(?:[ \t]*\r?\n)*class \w+(?:\([\w.]*\))?:[ \t]*\r?\n(?!\s*^[ \t]+\S)/gm
    : /(?<![^\n])(?:[ \t]*\r?\n)*[ \t]*describe\((["'])[^"'\n]*\1, (?:\(\) =>|function \(\)) \{\s*\}\);?\r?\n/gm;
  const lean = text.replace(empty, (group) => (before.includes(group.trim()) ? group : ""));
  return path.endsWith(".py") ? lean.replace(/^class .*:[ \t]*(\r?\n)(?!\s*^[ \t]+\S)/gm, "$&    pass$1") : lean;
}

/** Two versions of a file, as edits to its tests that can be undone apart. */
export class TestEdits {
  private readonly tests: Record<"before" | "after", Map<string, WholeTest>>;

  private constructor(
    readonly path: string,
    readonly before: string,
    readonly after: string,
    private readonly pieces: Record<"before" | "after", Piece[]>,
  ) {
    const byKey = (some: Piece[]): Map<string, WholeTest> =>
      new Map(some.filter(isTest).map((each) => [each.key, each]));
    this.tests = { before: byKey(pieces.before), after: byKey(pieces.after) };
  }

  static async of(path: string, before: string, after: string): Promise<TestEdits> {
    return new TestEdits(path, before, after, {
      before: await piecesOf(path, before),
      after: await piecesOf(path, after),
    });
  }

  /** Both versions of the test at a line of one of them. Null unless it was edited. */
  editAt(side: "before" | "after", at: number): { key: string; old?: WholeTest; now?: WholeTest } | null {
    const key = [...this.tests[side].values()].find(({ line, endLine }) => line <= at && at <= endLine)?.key;
    if (key === undefined) return null;
    const [old, now] = [this.tests.before.get(key), this.tests.after.get(key)];
    return old?.text.trimEnd() === now?.text.trimEnd() ? null : { key, old, now };
  }

  /** The new version, with these tests as they were. It is the old version where nothing but imports would be left. */
  undoing(keys: ReadonlySet<string>): string {
    if (keys.size === 0) return this.after;
    const comparator = (a: Piece, b: Piece): boolean => (isTest(a) && isTest(b) ? a.key === b.key : a === b);
    const parts = diffArrays(this.pieces.before, this.pieces.after, { comparator }).flatMap(({ value, removed }) =>
      value.map((piece) => {
        const isUndone = isTest(piece) && keys.has(piece.key);
        if (!isUndone) return removed ? "" : textOf(piece);
        // A test that has moved is in the diff twice.
        return removed && this.tests.after.has(piece.key) ? "" : textOf(this.tests.before.get(piece.key) ?? "");
      }),
    );
    const eol = this.after.includes("\r\n") ? "\r\n" : "\n";
    const joined = parts.map((part) => (part === "" || part.endsWith("\n") ? part : part + eol)).join("");
    const text = withoutEmptyGroups(this.path, this.before, joined);
    return addsOnlyImports(this.path, this.before, text)
      ? this.before
      : withoutUnusedImports(this.path, this.before, this.after, text);
  }
}
