import { expect, it } from "vitest";
import { findText, placeIn } from "./find-text";

const TEXT = "if (a[0]) {\n  Size = a[0] * size;\n}";

it.each([
  ["size", ["Size", "size"]],
  ["(a[0])", ["(a[0])"]],
  [".", []],
  ["", []],
  [":2", ["  Size = a[0] * size;"]],
  [":4", []],
])("finds %j as it was typed", (wanted, found) => {
  expect(findText(TEXT, wanted).map(({ start, end }) => TEXT.slice(start, end))).toEqual(found);
});

it("tells where a match lies", () => {
  expect(placeIn(TEXT, TEXT.indexOf("Size"))).toEqual({ line: 1, before: "  " });
});
