import { expect, it } from "vitest";
import { lineOf } from "./lines";
import { withTexSymbols } from "./tex-symbols";

function pageOf(...runs: [text: string, font: string, width: number][]) {
  let right = 0;
  const placed = runs.map(([text, font, width], order) => {
    const x = right;
    right += width;
    return { text, font, x, right, order, y: 100, size: 10, monospace: false };
  });
  return { number: 1, height: 792, turned: [], lines: [lineOf(placed, 1)] };
}

it("restores corner brackets that a file names as letters", () => {
  const page = pageOf(["d", "symbols", 4.44], ["Oil shall flow.", "body", 60], ["c", "symbols", 4.44]);
  expect(withTexSymbols([page])[0]?.lines[0]?.text).toBe("⌈Oil shall flow.⌋");
});

it("leaves the letters of a formula and of a narrow face", () => {
  const pages = [pageOf(["d", "italic", 5.2], ["c", "italic", 4.33], ["d", "narrow", 4.44], ["lamp", "narrow", 18])];
  expect(withTexSymbols(pages)).toBe(pages);
});
