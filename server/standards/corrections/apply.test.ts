import { expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { applyCorrections } from "./apply";
import { keywordRefs, type Correction } from "./correction";
import { openKeywords } from "./open-keywords";
import { nextLabel } from "./restate";

const stored = await standardFrom(`${FRAME_STANDARD}\n## 10 Code\n\n\`\`\`\na MUST hold; b MUST hold\n\`\`\`\n`);
const reason = "Read against the page.";
const rule = stored.named("Rule 2.1-1")[0]!;
const target = { section: "2.1", provision: rule.instanceId, reason };
const text = "A frame shall have exactly two flags, as Rule 5-1 lays down.";
const addition: Correction = { action: "add", section: "2.1", label: "Rule 2.1-3", text, modality: "SHALL", reason };

it("adds a provision to its section's group, with its particulars, and shifts nothing", () => {
  const before = structuredClone(stored.document);
  const corrected = applyCorrections(stored, [addition]);
  expect(corrected.within("2.1").at(-1)).toMatchObject({
    label: nextLabel(stored, "2.1", "SHALL", []),
    groups: rule.groups,
    count: 2,
    references: [{ kind: "provision", label: "Rule 5-1" }],
  });
  expect(corrected.document.provisions.filter((each) => each.text !== text)).toEqual(before.provisions);
  expect(stored.document).toEqual(before);
  expect(nextLabel(stored, "2.1", "SHALL", ["Rule 2.1-3"])).toBe("Rule 2.1-4");
});

it("gives corrected words another identity under the same label", () => {
  const words = "The version field shall not be 6.";
  const corrected = applyCorrections(stored, [{ action: "correct", ...target, text: words, modality: "SHALL" }]);
  const [after] = corrected.named(rule.label);
  expect(after).toMatchObject({ text: words, negated: true, values: ["6"] });
  expect(after!.instanceId).not.toBe(rule.instanceId);
  expect(JSON.stringify(corrected.section("2.1"))).toContain(after!.instanceId);
});

it("settles one of two keywords that read alike, and leaves the other", () => {
  const [first, second] = keywordRefs(stored.document.strayKeywords.filter(({ section }) => section === "10"));
  const corrected = applyCorrections(stored, [{ action: "dismiss-keyword", ...first!, reason }]);
  expect(openKeywords(stored, corrected.overlay).strayKeywords).toContainEqual(second);
  expect(corrected.document.strayKeywords).toHaveLength(stored.document.strayKeywords.length - 1);
});

it.each<[Correction, RegExp]>([
  [{ action: "dismiss", ...target, provision: "Rule 2.1-1@000000000000" }, /no provision with those words/],
  [{ ...addition, section: "77" }, /no section 77/],
  [{ ...addition, label: "rule 2.1-2" }, /already has/],
  [{ ...addition, text: "Other words." }, /addition of Rule 2.1-3 stands in its way/],
  [{ action: "dismiss-keyword", section: "10", keyword: "MUST", context: "gone", occurrence: 1, reason }, /no such/],
])("leaves out and reports what does not fit: %#", (correction, cause) => {
  const corrected = applyCorrections(stored, [addition, correction]);
  expect(corrected.overlay.misfits).toEqual([{ correction, cause: expect.stringMatching(cause) }]);
  expect(corrected.document).toEqual(applyCorrections(stored, [addition]).document);
});
