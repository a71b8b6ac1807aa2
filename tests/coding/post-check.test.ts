import fc from "fast-check";
import { expect, it } from "vitest";
import { isFullRun } from "../support/machine";
import { CITES_THE_HEADER, useModel } from "../support/model";
import { frameProject, GOOD_HEADER, header, HEADER_REQUEST, run } from "../support/project";

const finding = fc.record({
  constraint: fc.constantFrom("C1", "C2", "C3", "Rule 2.1-2", "C9"),
  view: fc.constantFrom("LOOKS_MET", "LOOKS_UNMET", "POSSIBLY_NOT_APPLICABLE", "SATISFIED", "VIOLATED"),
  status: fc.constantFrom("SATISFIED", "VIOLATED"),
  reason: fc.string({ unit: "binary" }),
  file: fc.constantFrom("header.js", "../onus.json", ""),
  quote: fc.oneof(fc.constant("const version"), fc.string()),
});
const reply = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .array(finding, { minLength: 1 })
      .map((findings) => JSON.stringify({ findings, verdict: "VERIFIED + COMPLIANT" })),
  },
  fc.json(),
  fc.string({ unit: "binary" }),
  fc.constantFrom(
    { status: 400 },
    { text: "[{", truncated: true },
    { calls: [["write_file", { path: "header.js" }]] },
    "[".repeat(40_000),
  ),
);

it.each([
  ["COMPLIANT, NO CHANGE MADE", GOOD_HEADER],
  ["NOT COMPLIANT", header("4", "[0, 0, 0]")],
  ["COMPLIANCE NOT DEMONSTRATED", header("5", "Array(3)")],
])("no post-check reply moves %s", async (verdict, source) => {
  const root = frameProject({}, { "header.js": source });
  const decided = ({ verdict, constraints, report, repaired, exitCode }) => ({
    verdict,
    constraints,
    report,
    repaired,
    exitCode,
  });
  const withoutModel = decided(await run(root, HEADER_REQUEST));
  expect(withoutModel.verdict).toBe(verdict);
  const model = await useModel({});
  let advised = 0;
  await fc.assert(
    fc.asyncProperty(reply, async (given) => {
      model.restart({ prePass: [CITES_THE_HEADER], postCheck: [given] });
      const result = await run(root, HEADER_REQUEST);
      expect(model.of("postCheck")).not.toEqual([]);
      expect(decided(result)).toEqual(withoutModel);
      advised += result.advice.length;
    }),
    { numRuns: isFullRun ? 12 : 6 },
  );
  expect(advised).toBeGreaterThan(0);
});
