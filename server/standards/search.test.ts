import { expect, it } from "vitest";
import { readStandard } from "./read-standard";
import { searchProvisions } from "./search";
import { Standard } from "./standard";

const SOURCE = `## 1.1 Wicks

Rule 1.1-1: A wick shall obey Rule 1.2-1, all of Rule 1.2-1, for 1.2 hours.

## 1.2 Oil

Rule 1.2-1: A reservoir shall be sealed.

Rule 1.2-2: A funnel shall be used.
`;
const standard = new Standard("LAMP", "1", await readStandard(Buffer.from(SOURCE), "lamp.md"));
const search = (query, limit = 5) => searchProvisions(standard, query, limit).map((each) => each.label);

it("ranks an exact label or section above a text that repeats it", () => {
  expect(search("rule 1.2-1", 1)).toEqual(["Rule 1.2-1"]);
  expect(search("1.2", 2)).toEqual(["Rule 1.2-1", "Rule 1.2-2"]);
});

it("matches headings, prefixes and near spellings", () => {
  expect(search("oil").sort()).toEqual(["Rule 1.2-1", "Rule 1.2-2"]);
  expect(search("seal")).toEqual(["Rule 1.2-1"]);
  expect(search("resevoir")).toEqual(["Rule 1.2-1"]);
});

it("finds nothing for an empty or unknown query", () => {
  expect([search(""), search("zeppelin")]).toEqual([[], []]);
});
