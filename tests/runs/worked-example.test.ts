import { describe, expect, it } from "vitest";
import { lacks } from "../support/machine";
import { runPatch } from "../support/project";
import { git, repository } from "../support/repository";

const STANDARD = `# Records

## 4.2.1 The header

Rule 4.2.1-1: The mode field shall be set to 2 when flag X is set.

Rule 4.2.1-2: The count field shall have exactly 4 entries.

Permission 4.2.1-3: A writer may leave the metadata field out.
`;
const REQUEST = "Change record.py so that it complies with the Rule 4.2.1 provisions of the standard.";
const COUNT_CHECK = { id: "count-four", provisions: ["Rule 4.2.1-2"], command: "python3 -B tests/check_count.py" };

const record = (mode, count) =>
  `def build(flag_x):\n    mode = ${mode}\n    count = ${count}\n    return {"m": mode, "c": len(count)}\n`;

function changeTo(count, checks = []) {
  const root = repository({
    "onus.json": JSON.stringify({
      standards: [{ id: "SYNTH-STD", revision: "1", path: "records.md" }],
      test_commands: ["python3 -B -c 'import record; record.build(False)'"],
      normative_checks: checks,
    }),
    "records.md": STANDARD,
    "record.py": record("0", "[]"),
    "tests/check_count.py": 'import runpy\nassert runpy.run_path("record.py")["build"](True)["c"] == 4\n',
  });
  return runPatch(root, REQUEST, { "record.py": record("2 if flag_x else 1", count) }).then((run) => ({
    ...run,
    root,
  }));
}

describe.skipIf(lacks("python3"))("the worked examples of the mixed mode", () => {
  it("reports a MIXED task line by line, and leaves the checkout alone", async () => {
    const { report, setId, root, exitCode } = await changeTo("[0, 0, 0, 0]");
    expect(setId).toMatch(/^ncs-[0-9a-f]{16}$/);
    expect(report.split("\n")).toEqual([
      `MIXED VERDICT: VERIFIED + COMPLIANT — SYNTH-STD 1, constraint set ${setId} (3 constraint(s); compliance is judged against these only).`,
      "Coverage: COMPLETE — 3 cited, 0 added by the document's structure, 0 excluded as not applicable.",
      "Required: 2 — applicable 2 (satisfied 2, violated 0, not demonstrated 0), applicability unresolved 0, evidence conflicts 0.",
      "- C1 Rule 4.2.1-1 (SHALL, when flag X is set; applicability APPLICABLE): SATISFIED — CONDITIONAL_VALUE: the provision states 2, the final source gives 2 (record.py:2 `mode = 2 if flag_x else 1`) [record.py:2]; strength READ",
      "- C2 Rule 4.2.1-2 (SHALL; applicability APPLICABLE): SATISFIED — EXACT_COUNT: the provision states 4, the final source gives 4 (record.py:3 `count = [0, 0, 0, 0]`) [record.py:3]; strength READ",
      "- C3 Permission 4.2.1-3 (MAY; applicability APPLICABLE): NOT_DEMONSTRATED",
      "Implementation evidence: VERIFIED. Normative: SATISFIED.",
    ]);
    expect([exitCode, git(root, "status", "--porcelain")]).toEqual([0, ""]);
  });

  it("lets a project-bound check show a shape that no predicate reads", async () => {
    const { report, verdict } = await changeTo("[0] * 4", [COUNT_CHECK]);
    expect(verdict).toBe("VERIFIED + COMPLIANT");
    expect(report.split("\n")).toContain(
      "- C2 Rule 4.2.1-2 (SHALL; applicability APPLICABLE): SATISFIED — project check count-four (`python3 -B tests/check_count.py`) passed, and fails when the source's functions return zero; strength TESTED",
    );
  });

  it("does not demonstrate that shape without the binding, though the tests pass", async () => {
    const run = await changeTo("[0] * 4");
    expect([run.status("Rule 4.2.1-2"), run.implementation, run.exitCode]).toEqual(["NOT_DEMONSTRATED", "VERIFIED", 3]);
    expect(run.report).toContain("Next: Bind a check to Rule 4.2.1-2.");
  });
});
