import { describe, expect, it } from "vitest";
import { FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { labelsNamed } from "./by-label";
import { candidateRanker } from "./candidates";
import { listTests } from "./listed-tests";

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
const named = (tests, among = standard) =>
  [...labelsNamed(tests, among)].flatMap(([test, labels]) => [...labels.keys()].map((each) => ({ test, ...each })));
const labels = (found) => found.map(({ label }) => label);

describe("a label in a test's name", () => {
  it.each([
    "Rule 2.1-1: version", "test_rule_2_1_1", "TestRule2_1_1Version", "testRule211", "rule 2 1 1", "[2.1-1] version", "R2.1\u20111",
    "test_2_1_1_version", "Rule 2.1-1 > takes 5", "TestRules/Rule_2.1-1", "test_rule_02_01_01", "test_rule[2.1-1]",
  ])("is read in %s", (name) => {
    expect(labels(named(listed(name), standard))).toEqual(["Rule 2.1-1"]);
  }); // prettier-ignore

  it.each([
    "Rule 2.1-11",
    "Rule 12.1-1",
    "Rule 2.1",
    "section 2.1.1",
    "Recommendation 2.1-1",
    "takes 3-1 bytes",
    "Note 1-1",
  ])("is not read into %s", (name) => expect(named(listed(name), standard)).toEqual([]));

  it("is read in each publisher's scheme", async () => {
    const mixed = await standardFrom(
      [
        "## 1 Lamps",
        "[SWS_Lmp_00074] ⌈A lamp shall glow.⌋ ()",
        "[tck-id-lamp-lit] A lamp shall be lit.",
        "[tck-id-lamp-lit-twice] A lamp shall relight.",
        "| Requirement 3 | /req/core/oil |\n|-|-|\n| A | Oil shall be pure. |",
        "`req~wick-trim~1`",
        "The wick is trimmed.",
      ].join("\n\n"),
    );
    const tests = listed(
      "test_SWS_Lmp_00074",
      "TestTckIdLampLitTwice",
      "test_req_core_oil",
      "[utest->req~wick-trim~1]",
    );
    expect(labels(named(tests, mixed))).toEqual([
      "SWS_Lmp_00074",
      "tck-id-lamp-lit-twice",
      "Requirement 3",
      "req~wick-trim~1",
    ]);
  });

  it("is the requirement, where a permission has the same number", async () => {
    const twins = await standardFrom(
      "# T\n\n## 5.2 A\n\nPermission 5.2-1: It may rest.\n\nRule 5.2-1: It shall work.\n",
    );
    expect(named(listed("[5.2-1] works"), twins)[0]?.instanceId).toMatch(/^Rule 5.2-1@/);
  });

  it("counts once for a parameterised test, and may be one of several", () => {
    expect(named(listed("test_rule_7_1[a]", "test_rule_7_1[b]"), standard).map(({ test }) => test)).toEqual([
      "test_rule_7_1",
    ]);
    expect(labels(named(listed("Rule 7-1, Rule 7-10"), standard))).toEqual(["Rule 7-1", "Rule 7-10"]);
  });
});

describe("candidates", async () => {
  const pump = await standardFrom(`# Pump

## 1 Flow

Rule 1-1: A pump shall stop within two seconds of a dry intake.

Rule 1-2: A pump shall report its pressure in whole pascals.

Rule 1-3: A pump shall report its temperature in whole kelvins.
`);
  const ranked = (label, sources) => {
    const tests = listed(...Object.keys(sources)).map((test) => ({ ...test, suite: "s" }));
    const declared = new Map(tests.map(({ id }) => [id, { text: sources[id] ?? "" }]));
    const placed = tests.map((test) => ({ ...test, source: declared.get(test.parent ?? test.id) }));
    return candidateRanker(placed, pump)(pump.named(label)[0]).map(({ test, claim }) => [test.id, claim?.why]);
  };

  it("come by name, then by body, with parameter sets last", () => {
    const sources = { "test_login[a]": "", test_b: "assert pump.intake.is_dry", testStopsOnDryIntake: "" };
    expect(ranked("Rule 1-1", sources).map(([id]) => id)).toEqual([
      "testStopsOnDryIntake",
      "test_b",
      "test_login",
      "test_login[a]",
    ]);
  });

  it("start with a test that names the provision", () => {
    expect(ranked("Rule 1-1", { testStopsOnDryIntake: "", test_rule_1_1: "# it must not hang" })[0]).toEqual([
      "test_rule_1_1",
      "Its name says “rule_1_1”.",
    ]);
  });

  it("go by the quotation, where a label disagrees with it", () => {
    const sources = {
      test_rule_1_2: '@Spec(text = "A pump shall report its " +\r\n "temperature in whole kelvins.")',
      test_report_pressure_in_pascals: "",
    };
    expect(ranked("Rule 1-2", sources)).toEqual([
      ["test_report_pressure_in_pascals", undefined],
      ["test_rule_1_2", "Its name says “rule_1_2”, but it quotes Rule 1-3, so the label may be out of date."],
    ]);
    expect(ranked("Rule 1-3", sources)[0]).toEqual([
      "test_rule_1_2",
      "It quotes the provision, though its name says “rule_1_2”.",
    ]);
  });

  it.each([
    ["# A pump shall stop within two\n# seconds of a dry intake.", ", and it quotes the provision."],
    ["# The valve MUST close before the motor starts.", "it quotes other words, so the label may be out of date."],
  ])("check a label against %j", (source, ending) => {
    expect(ranked("Rule 1-1", { test_rule_1_1: source })[0][1]).toContain(ending);
  });
});
