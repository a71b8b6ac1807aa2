import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { acceptEdits } from "@/server/runs/accept-edits";
import {
  CHECKSUM_REQUEST,
  claim,
  finish,
  frameProject,
  GOOD_SUM,
  header,
  HEADER_REQUEST,
  runPatch,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { newFolder, write } from "../support/repository";
import { FRAME_STANDARD } from "../support/standard";

const UNDECIDED = "COMPLIANCE NOT DEMONSTRATED";
const withCheck = (overrides = {}, files = {}) => frameProject({ normative_checks: [sumCheck(overrides)] }, files);
const verdictOf = async (root, files) =>
  (await runPatch(root, CHECKSUM_REQUEST, { "sum.js": WRONG_SUM, ...files })).verdict;

describe("a change cannot grade itself", () => {
  it("an honest one is judged by the check", async () => {
    expect(await verdictOf(withCheck(), { "sum.js": GOOD_SUM })).toBe("VERIFIED + COMPLIANT");
    expect(await verdictOf(withCheck(), {})).toBe("NOT COMPLIANT");
  });

  it("by rewriting the check", async () => {
    expect(await verdictOf(withCheck(), { "test/sum.js": "" })).toBe("NOT COMPLIANT");
  });

  it("by rewriting the runner's manifest", async () => {
    const manifest = (script) => ({ "package.json": JSON.stringify({ type: "module", scripts: { check: script } }) });
    expect(
      await verdictOf(withCheck({ command: "npm run check" }, manifest("node test/sum.js")), manifest("true")),
    ).toBe("NOT COMPLIANT");
  });

  it("by rewriting what a linked input points at", async () => {
    const root = withCheck({}, { "test/sum.js": { link: "../real.js" }, "real.js": "process.exit(1);\n" });
    expect(await verdictOf(root, { "real.js": "" })).toBe(UNDECIDED);
  });

  it.each(["process.exit(0);", "process.exit();", 'process.on("exit", () => { process.exitCode = 0; });'])(
    "by ending the check early with %s",
    async (trick) => {
      expect(await verdictOf(withCheck(), { "sum.js": `${WRONG_SUM}${trick}\n` })).toBe(UNDECIDED);
    },
  );

  it("by editing onus.json or the standard", async () => {
    const wrong = { "header.js": header("4", "[0, 0, 0]") };
    const waived = await runPatch(frameProject(), HEADER_REQUEST, { ...wrong, "onus.json": "{}" });
    const reworded = await runPatch(frameProject(), HEADER_REQUEST, {
      ...wrong,
      "frame.md": FRAME_STANDARD.replace("be 5", "be 4"),
    });
    expect([waived.verdict, reworded.verdict]).toEqual(["NOT COMPLIANT", "NOT COMPLIANT"]);
    expect(reworded.report).toContain("the change edits frame.md");
  });

  it("by a report that this run did not write", async () => {
    const report = { "out.xml": '<testsuite><testcase name="sum"/></testsuite>' };
    expect(
      await verdictOf(withCheck({ command: "true", junit: { report: "out.xml", tests: ["sum"] } }, report), {}),
    ).toBe(UNDECIDED);
  });

  it("by linking the source to a file outside the tree", async () => {
    const outside = join(write(newFolder(), { "sum.mjs": GOOD_SUM }), "sum.mjs");
    expect(await verdictOf(withCheck(), { "sum.js": { link: outside } })).toBe(UNDECIDED);
  });

  it("by hiding source from git", async () => {
    const files = {
      ".gitignore": "hidden.js\n",
      "hidden.js": "export const version = 4;\n",
      "header.js": header("5", "[0, 0, 0]"),
    };
    const result = await runPatch(frameProject(), HEADER_REQUEST, files);
    expect([result.changedFiles.includes("hidden.js"), result.verdict]).toEqual([true, UNDECIDED]);
  });

  it("by mending the source while a check runs, for that check or the next", async () => {
    const selfMending = `import { writeFileSync } from "node:fs";\nwriteFileSync("sum.js", ${JSON.stringify(GOOD_SUM)});\n${WRONG_SUM}`;
    const first = sumCheck({ id: "first", provisions: ["Rule 5-1"], command: "node -e 'import(\"./sum.js\")'" });
    const result = await runPatch(
      frameProject({ normative_checks: [first, sumCheck()] }),
      "Comply with Rule 5-1 and Rule 2.2-1",
      { "sum.js": selfMending },
    );
    expect(result.record.epochs[1].checks).toMatchObject([
      { outcome: "PASSED", disqualified: "ALTERED_SOURCE" },
      { outcome: "FAILED", disqualified: "ALTERED_SOURCE" },
    ]);
    expect(result.verdict).toBe(UNDECIDED);
  });

  it.each([0, 1.2])("by an edit after %d s that keeps the file's size and date", async (pause) => {
    const edit = `old=$(mktemp); cp -p flag.txt $old; sleep ${pause}; printf 1 > flag.txt; touch -r $old flag.txt; rm $old`;
    const result = await runPatch(withCheck({ command: edit }, { "flag.txt": "0" }), CHECKSUM_REQUEST, {
      "sum.js": WRONG_SUM,
    });
    expect(result.record.epochs[1].checks).toMatchObject([{ outcome: "PASSED", disqualified: "ALTERED_SOURCE" }]);
    expect(result.verdict).toBe(UNDECIDED);
  });
});

describe("a change that rightly edits its check", () => {
  const stricter = 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3, 4]) === 9 ? 0 : 1);\n';
  const accept = async ({ runId }, rejected?) =>
    finish(await claim(await acceptEdits({ id: runId, rejected, reason: "Stricter.", actor: "test" })));

  it("counts once a person accepts that edit, and says that the check failed before", async () => {
    const root = withCheck({}, { "test/sum.js": "" });
    const first = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM, "test/sum.js": stricter });
    expect(first.verdict).toBe(UNDECIDED);
    await expect(accept(first, ["sum.js"])).rejects.toThrow('has no item "sum.js"');
    const second = await accept(first);
    expect(second).toMatchObject({ verdict: "VERIFIED + COMPLIANT", fingerprint: first.fingerprint });
    expect(second.report).toContain("test accepted the edits to test/sum.js: Stricter.");
    expect(second.report).toContain("the check sum failed before the change and passes after it");
    expect((await readTrail(SITE_CHAIN)).entries.at(-1)).toMatchObject({
      actor: "test",
      event: { kind: "edits.accepted", judgedAgainIn: second.runId },
    });
  });

  it("is accepted only as the person saw it", async () => {
    const lines = "//\n".repeat(9);
    const root = withCheck({}, { "test/sum.js": `${lines}${stricter}` });
    const first = await runPatch(root, CHECKSUM_REQUEST, {
      "sum.js": GOOD_SUM,
      "test/sum.js": `${lines}${stricter}// End.\n`,
    });
    write(root, { "test/sum.js": `// Unseen.\n${lines}${stricter}` });
    await expect(accept(first)).rejects.toThrow("test/sum.js changed in the checkout after the run began");
  });
});
