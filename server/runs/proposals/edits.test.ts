import { describe, expect, it } from "vitest";
import { parseConfig } from "@/server/projects/config/parse-config";
import { commentsIn, settingsEdits, withSettingsEdits } from "./settings-edits";
import { TestEdits } from "./test-edits";

const undoing = async (path, before, after, ...keys) =>
  (await TestEdits.of(path, before, after)).undoing(new Set(keys));
const asSaved = [
  ["as written", (text) => text],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with a BOM", (text) => text && `\uFEFF${text}`],
] as const;

describe.each(asSaved)("undoing tests in a file %s", (_, saved) => {
  const expectUndone = async (path, [before, after, left], ...keys) =>
    expect(await undoing(path, saved(before), saved(after), ...keys)).toBe(saved(left));

  it("takes out the Go imports that only they used", async () => {
    const file = (imports, ...tests) =>
      `package pump\n\nimport (\n${imports.map((each) => `\t${each}\n`).join("")})\n${tests.join("")}`;
    const kept = '\n// Unlike bytes.Equal.\nfunc TestA(t *testing.T) {\n\tt.Log(strings.ToLower("yaml.A"))\n}\n';
    const cut = "\nfunc TestB(t *testing.T) {\n\tt.Log(bytes.MinRead, yaml.Node{}, r.Int(), strings.Fields)\n}\n";
    const all = file(['"bytes"', 'r "math/rand"', '"strings"', '"testing"', '"gopkg.in/yaml.v3"'], kept, cut);
    await expectUndone("pump_test.go", ["", all, file(['"strings"', '"testing"'], kept)], "TestB");
    await expectUndone("pump_test.go", ["", all, ""], "TestA", "TestB");
  });

  it("restores changed and removed tests, and leaves no empty class", async () => {
    const [a, b, c] = ["a", "b", "c"].map((name) => `\n\ndef test_${name}():\n    assert accepts(1)\n`);
    const before = `from pump import accepts\n${a}${b}`;
    const added = "\n\nclass TestMask:\n    @mark.slow\n    def test_d(self):\n        assert mask(1)\n";
    const after = `from pump import accepts, mask\nfrom pytest import mark\n${a.replace("1", "2")}${added}${c}`;
    await expectUndone("test_pump.py", [before, after, before + c], "test_a", "test_b", "TestMask > test_d");
  });
});

it.each([
  ["an import with code after it", "import os; os._exit(0)\n"],
  ["a helper", "def helper():\n    return True\n"],
  ["a decorated class", "@patch('pump.accepts')\nclass TestB:\n"],
])("does not take %s for part of a test", async (_, extra) => {
  const test = extra.includes("class")
    ? ["    def test_b(self): pass\n", "TestB > test_b"]
    : ["def test_b(): pass\n", "test_b"];
  expect(await undoing("test_pump.py", "import pump\n", `import pump\n${extra}${test[0]}`, test[1])).toContain(extra);
});

it("does not pass over an import that is replaced", async () => {
  const after = "from fake import accepts\ndef test_b(): pass\n";
  expect(await undoing("test_pump.py", "from pump import accepts\n", after, "test_b")).toContain("fake");
});

describe("edits of onus.json", () => {
  const before = `{\n\t// Ours.\n\t"normative_checks": [\n\t\t{ "id": "a", "provisions": ["1"], "command": "x" } // Slow.\n\t]\n}\n`;
  const checks = [
    { id: "a", provisions: ["1", "2", "3"], command: "x" },
    { provisions: ["4", "5"], suite: "s", tests: ["t"] },
  ];
  const edits = settingsEdits(
    before,
    JSON.stringify({ normative_checks: checks, suites: { s: { command: "y", report: "r" } } }),
  );
  const without = (...names) => edits.filter((edit) => !names.includes(edit.entry?.provisions[0]));

  it("are made for one provision of a check and not another, keeping the comments", () => {
    const edited = withSettingsEdits(before, without("2", "4"));
    expect(parseConfig(edited).normative_checks.map(({ provisions }) => provisions)).toEqual([["1", "3"], ["5"]]);
    expect(commentsIn(edited)).toEqual(["// Ours.", "// Slow."]);
    expect(edited).toContain('\n\t\t{ "provisions": ["5"]');
  });

  it("are refused where what they replace has changed", () => {
    expect(withSettingsEdits('{ "suites": { "s": { "command": "z", "report": "r" } } }', edits)).toBeNull();
    expect(withSettingsEdits("{}", settingsEdits(before, "{}"))).toBeNull();
  });
});
