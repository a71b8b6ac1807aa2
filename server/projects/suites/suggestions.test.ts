import { describe, expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { annotationsIn } from "./annotations";
import { suggestByAnnotation } from "./by-annotation";
import { suggestByLabel } from "./by-label";
import { suggestByWording } from "./by-wording";
import { listTests } from "./listed-tests";
import type { Suggestion } from "./suggestion";

const standard = await standardFrom(FRAME_STANDARD);
const listed = (...ids: string[]) =>
  listTests(
    ids.map((id) => {
      const parts = id.split(" > ");
      return {
        name: parts.at(-1)!,
        place: null,
        suites: parts.slice(0, -1),
        parents: /^(\w+)\[/.exec(id)?.slice(1) ?? [],
        crash: false,
        result: "passed",
      };
    }),
  );
const labels = (found: Suggestion[]) => found.map(({ instanceId }) => standard.provision(instanceId)!.label);

describe("a label in a test's name", () => {
  it.each([
    "Rule 2.1-1: version", "test_rule_2_1_1", "TestRule2_1_1Version", "testRule211", "rule 2 1 1", "[2.1-1] version", "R2.1\u20111",
    "test_2_1_1_version", "Rule 2.1-1 > takes 5", "TestRules/Rule_2.1-1", "test_rule_02_01_01", "test_rule[2.1-1]",
  ])("is read in %s", (name) => {
    expect(labels(suggestByLabel(listed(name), standard))).toEqual(["Rule 2.1-1"]);
  }); // prettier-ignore

  it.each([
    "Rule 2.1-11",
    "Rule 12.1-1",
    "Rule 2.1",
    "section 2.1.1",
    "Recommendation 2.1-1",
    "takes 3-1 bytes",
    "Note 1-1",
  ])("is not read into %s", (name) => expect(suggestByLabel(listed(name), standard)).toEqual([]));

  it("is the requirement, where a permission has the same number", async () => {
    const twins = await standardFrom(
      "# T\n\n## 5.2 A\n\nPermission 5.2-1: It may rest.\n\nRule 5.2-1: It shall work.\n",
    );
    expect(suggestByLabel(listed("[5.2-1] works"), twins)[0]?.instanceId).toMatch(/^Rule 5.2-1@/);
  });

  it("suggests a parameterised test once, and each label of a name", () => {
    expect(suggestByLabel(listed("test_rule_7_1[a]", "test_rule_7_1[b]"), standard).map(({ test }) => test)).toEqual([
      "test_rule_7_1",
    ]);
    expect(labels(suggestByLabel(listed("Rule 7-1, Rule 7-10"), standard))).toEqual(["Rule 7-1", "Rule 7-10"]);
  });
});

it("suggests by wording, and says which words", () => {
  const found = suggestByWording(listed("testAppendsPayloadSum", "renders the login page", "frame"), standard);
  expect(labels(found)).toEqual(["Rule 2.2-1"]);
  expect(found[0]!.why).toBe("It shares the words appends, sum, payload.");
});

describe("a Duvet annotation", () => {
  const cite = (mark: string, indent = "", type = "test") =>
    [
      "= https://example.org/frame#section-2.2",
      `= type=${type}`,
      "# A sender shall append the sum",
      "# of the payload bytes.",
    ]
      .map((line) => `${indent}${mark}${line}\n`)
      .join("");
  const tests = listed(
    "tests::sums",
    "test_sum > test_sums",
    "test_other > test_sums",
    "TestSums",
    "SumTest > sums_up",
    "a > it's summed",
    "b > it's summed",
  );
  const suggested = (file: string, source: string) => suggestByAnnotation(tests, standard, annotationsIn(source, file));

  it.each([
    ["src/sum.rs", `mod tests {\n${cite("//", "    ")}    #[test]\n    fn sums() {}\n}`, "tests::sums"],
    [
      "test_sum.py",
      `def test_sums(\n    x,\n):\n    if x:\n${cite("#", "        ")}        assert x\ndef test_b(): pass`,
      "test_sum > test_sums",
    ],
    [
      "sum_test.go",
      `func TestSums(t *testing.T) {\n\tcheck()\n${cite("//", "\t")}}\nfunc TestB() {}`.replaceAll("\n", "\r\n"),
      "TestSums",
    ],
    [
      "SumTest.java",
      `class SumTest {\n  /*\n${cite("*", "   ")}   */\n  @Test\n  public void sums_up() {}\n}`,
      "SumTest > sums_up",
    ],
    [
      "sum.test.js",
      `describe("b", () => {\n${cite("//", "  ")}  it('it\\'s summed', () => {});\n});`,
      "b > it's summed",
    ],
  ])("in %s leads to its test", (file, source, test) => {
    const found = suggested(file, source);
    expect([found.map((each) => each.test), labels(found)]).toEqual([[test], ["Rule 2.2-1"]]);
  });

  it("gives nothing for an exception, other words, or the code under test", () => {
    const body = "func TestSums(t *testing.T) {}";
    expect(suggested("sum_test.go", cite("//", "", "exception") + body)).toEqual([]);
    expect(suggested("sum_test.go", cite("//").replace("append", "drop") + body)).toEqual([]);
    expect(suggested("src/sum.rs", `${cite("//", "", "implementation")}pub fn sums() {}`)).toEqual([]);
  });
});
