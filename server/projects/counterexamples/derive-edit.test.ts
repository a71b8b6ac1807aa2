import { describe, expect, it } from "vitest";
import { changedLines, deriveEdit, editedText } from "./derive-edit";

describe("the edit that is derived from a text", () => {
  it.each([
    ["a changed line", "a\nb\nc\n", "a\nB\nc\n", "b\n", "B\n"],
    ["a removed line", "a\nb\nc\n", "a\nc\n", "b\n", ""],
    ["an added line", "a\nb\n", "a\nnew\nb\n", "b\n", "new\nb\n"],
    ["a line added at the end", "a\nb\n", "a\nb\nnew\n", "b\n", "b\nnew\n"],
    ["a last line with no line feed", "a\nb", "a\nc", "b", "c"],
    ["a line that occurs twice", "f\nx\nend\ng\nx\nend\n", "f\nx\nend\ng\ny\nend\n", "g\nx\n", "g\ny\n"],
    ["a line that ends another", "  x\ny\nx\n", "  x\ny\nz\n", "y\nx\n", "y\nz\n"],
    ["two changes", "a\nb\nc\nd\n", "A\nb\nC\nd\n", "a\nb\nc\n", "A\nb\nC\n"],
  ])("holds %s", (_, original, edited, find, replace) => {
    expect(deriveEdit(original, edited)).toEqual({ find, replace });
  });

  it("is none where nothing changed, or there is nothing to find", () => {
    expect([deriveEdit("a\n", "a\n"), deriveEdit("", "a\n")]).toEqual([null, null]);
  });

  it("gives the text back, from the fewest whole lines that occur once", () => {
    let seed = 17;
    const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
    const someLines = (most: number) =>
      Array.from({ length: below(most) }, () => `${["a", "b", " a", "", "$&", "é😀"][below(6)]}\n`);
    for (let round = 0; round < 3000; round++) {
      const lines = [...someLines(14), below(4) ? "a\n" : "a"];
      const original = lines.join("");
      const at = below(original.length + 1);
      const edited = original.slice(0, at) + someLines(3).join("").slice(below(2)) + original.slice(at + below(6));
      if (edited === original) continue;
      const { start, oldEnd } = changedLines(original, edited);
      const unique: string[][] = [];
      for (let from = 0; from <= start; from++) {
        for (let to = oldEnd; to <= lines.length; to++) {
          const text = lines.slice(from, to).join("");
          if (original.indexOf(text) === original.lastIndexOf(text)) unique.push(lines.slice(from, to));
        }
      }
      const fewest = Math.min(...unique.map(({ length }) => length));
      const edit = deriveEdit(original, edited)!;
      const shown = JSON.stringify({ original, edited });
      expect(
        unique.filter(({ length }) => length === fewest).map((each) => each.join("")),
        shown,
      ).toContain(edit.find);
      expect(editedText(original, edit), shown).toBe(edited);
    }
  });
});

describe("a stored edit", () => {
  it("is made whichever line endings it was written with", () => {
    expect(editedText("a\nb\n", { find: "a\r\nb", replace: "b\r\na" })).toBe("b\na\n");
  });

  it.each(["c", "a", "aa"])("cannot be made where it looks for %s in aaa", (find) => {
    expect(editedText("aaa", { find, replace: "" })).toBeNull();
  });
});
