import { expect, it } from "vitest";
import { linesBetween, linesOfDiff } from "./diff-lines";

it("numbers the lines of each hunk, and takes no line of source for a header", () => {
  const diff =
    "--- a/q.sql\n+++ b/q.sql\n@@ -7,2 +7 @@\n a\r\n--- note\n@@ -20 +19,2 @@\n b\n+c\n\\ No newline at end of file\n";
  expect(linesOfDiff(diff).map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ["kept", 7, "a"],
    ["removed", 8, "-- note"],
    ["gap", null, ""],
    ["kept", 20, "b"],
    ["added", null, "c"],
  ]);
});

it.each([
  ["size <= 125", "size <= 126", ["5", "6"]],
  ["a < b", "a <= b", ["", "="]],
  ["say 😀", "say 😁", ["😀", "😁"]],
])("marks what differs between %s and %s", (before, after, marked) => {
  expect(linesBetween(before, after).map(({ text, changed }) => text.slice(...changed!))).toEqual(marked);
});
