import { expect, it } from "vitest";
import { searchRows } from "./search-rows";

const rows = ["Rule 1", "Rule 10", "Rule 21"];
const search = (query) => searchRows(rows, query, (label) => ({ labels: [label], words: ["as Rule 1 says"] }));

it("finds only the row that a whole label names, and otherwise goes by words", () => {
  expect(search(" rule  1")).toEqual(["Rule 1"]);
  expect(search("says 21")).toEqual(["Rule 21"]);
  expect(search("")).toEqual(rows);
});
