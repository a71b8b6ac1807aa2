import { expect, it } from "vitest";
import { formatAddress, isComplete, parseAddress } from "./address";
import { rowOf } from "./difference";

const cell = (text) => ({ standing: text.split(" ")[0], strength: text.split(" ")[1] ?? null });

it.each([
  ["VIOLATED", "SATISFIED TESTED", "BETTER"],
  ["UNDECLARED", "SATISFIED READ", "BETTER"],
  ["SATISFIED TESTED", "SATISFIED CHALLENGED", "BETTER"],
  ["SATISFIED TESTED", "SATISFIED UNCONTROLLED", "WORSE"],
  ["SATISFIED TESTED", "NOT_DEMONSTRATED", "WORSE"],
  ["SATISFIED TESTED", "DEVIATED", "WORSE"],
  ["NOT_DEMONSTRATED", "VIOLATED", "WORSE"],
  ["VIOLATED", "NOT_DEMONSTRATED", "OTHER"],
  ["VIOLATED", "DEVIATED", "OTHER"],
  ["VIOLATED", "NOT_APPLICABLE", "OTHER"],
  ["VIOLATED", "STALE", "UNJUDGED"],
  ["NOT_JUDGED", "SATISFIED TESTED", "UNJUDGED"],
  ["STALE", "STALE", "UNJUDGED"],
  ["VIOLATED", "VIOLATED", "SAME"],
])("takes %s to %s for %s", (a, b, difference) => {
  expect(rowOf(cell(a), cell(b)).difference).toBe(difference);
});

it("sees no difference between a run and a matrix where neither knows whether a provision applies", () => {
  expect(rowOf(cell("UNDECLARED"), { ...cell("NOT_DEMONSTRATED"), isUnresolved: true }).difference).toBe("SAME");
  expect(rowOf(cell("UNDECLARED"), cell("NOT_DEMONSTRATED")).difference).toBe("OTHER");
});

it("reads back every address that it writes, chosen in full or not", () => {
  const texts = ["0a1b", "project:p", "commit:p:release/1:x", "run", "project:", "commit:p:"];
  expect(texts.map(parseAddress).map(formatAddress)).toEqual(texts);
  expect(texts.map(parseAddress).map(isComplete)).toEqual([true, true, true, false, false, false]);
});
