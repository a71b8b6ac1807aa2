import { expect, it } from "vitest";
import { readAs } from "@/tests/support/documents";

const labelsIn = async (header, ...rows) =>
  (await readAs("a.md", ["## 1 All", "", header, "---|---", ...rows].join("\n"))).provisions.map(({ label }) => label);

it("takes a row's own number for its label, and not the code that ends its text", async () => {
  const rows = [1, 2, 3].map((n) => `1.1.${n} | Verify that valve ${n} is shut. (C${n})`);
  expect(await labelsIn("No. | Description", ...rows)).toEqual(["1.1.1", "1.1.2", "1.1.3"]);
});

it("takes the number that opens a cell in the column of requirements", async () => {
  const rows = ["1.1.2 Keep a current diagram. | Examine it.", "1.1.3 Review it each year. | Ask the staff."];
  expect(await labelsIn("Pump Requirements | Testing", ...rows)).toEqual(["1.1.2", "1.1.3"]);
});

it("parts a row's number from its text where they share a cell", async () => {
  const rows = ["5.9 | The valve is shut.", "5.10 The pump is off. | "];
  expect(await labelsIn("No. | Description", ...rows)).toEqual(["5.9", "5.10"]);
});
