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

it("gives for a name alone only what it names, and ranks a section above a text that repeats its number", () => {
  expect(search("rule 1.2-1")).toEqual(["Rule 1.2-1"]);
  expect(search("section 1.2")).toEqual(["Rule 1.2-1", "Rule 1.2-2"]);
  expect(search("1.2", 2)).toEqual(["Rule 1.2-1", "Rule 1.2-2"]);
});

it("matches headings, prefixes and near spellings", () => {
  expect(search("oil").sort()).toEqual(["Rule 1.2-1", "Rule 1.2-2"]);
  expect(search("seal")).toEqual(["Rule 1.2-1"]);
  expect(search("resevoir")).toEqual(["Rule 1.2-1"]);
});

it("finds a provision by its context, after those that say the word", async () => {
  const source = "## 1 Parts\n\n- `chimney`: glass.\n\n  It MUST be clear.\n\nA user MUST never touch a hot chimney.";
  const lamp = new Standard("LAMP", "1", await readStandard(Buffer.from(source), "lamp.md"));
  expect(searchProvisions(lamp, "chimney", 5).map(({ text }) => text)).toEqual([
    "A user MUST never touch a hot chimney.",
    "It MUST be clear.",
  ]);
});

it("finds nothing for an empty or unknown query", () => {
  expect([search(""), search("zeppelin")]).toEqual([[], []]);
});
