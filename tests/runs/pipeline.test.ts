import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { workFolder } from "@/server/platform/jobs/carry-out";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  HEADER_REQUEST,
  patchOf,
  run,
  runPatch,
  sumCheck,
  verify,
  WRONG_SUM,
} from "../support/project";
import { newFolder, repository, write } from "../support/repository";
import { FRAME_STANDARD } from "../support/standard";

describe("a run", () => {
  it("records each step in a sealed trail, and removes its copy", async () => {
    const root = frameProject({
      normative_checks: [
        sumCheck({ provisions: ["Rule 2.1-2"], command: "false" }),
        sumCheck({ id: "lost", provisions: ["Rule 0-0"] }),
      ],
    });
    const result = await runPatch(root, "Make it comply with Rule 2.1-1", { "header.js": GOOD_HEADER });
    const { entries, chain } = await readTrail(result.runId);
    expect([result.verdict, chain.sealed, existsSync(workFolder(result.runId))]).toEqual([
      "EVIDENCE CONFLICT",
      true,
      false,
    ]);
    expect([...new Set(entries.map(({ event }) => event.kind))]).toEqual([
      ...[
        "run.queued",
        "stage.started",
        "project.read",
        "binding.loaded",
        "binding.refused",
        "request.classified",
        "prepass.finished",
      ],
      ...[
        "provision.cited",
        "provision.added",
        "applicability.decided",
        "packet.built",
        "source.fixed",
        "predicate.evaluated",
        "check.ran",
      ],
      ...[
        "command.ran",
        "implementation.assessed",
        "constraint.judged",
        "conflict.found",
        "verdict.reached",
        "report.written",
        "run.closed",
      ],
    ]);
    expect(result.report).toContain('Note: Check lost binds nothing: "Rule 0-0" names no provision of FRAME 1.');
  });

  it("is not compliant on a violation, even with incomplete coverage", async () => {
    const result = await run(frameProject(), "Make it comply with Rule 2.1-1 and Rule 8-1");
    expect([result.verdict, result.coverage.complete, result.exitCode]).toEqual(["NOT COMPLIANT", false, 1]);
  });

  it("reports a label that is printed twice as an ambiguity", async () => {
    expect((await run(frameProject(), "Make it comply with Rule 9-1")).verdict).toBe("NORMATIVE AMBIGUITY");
  });

  it("reports a violation outside the packet beside the verdict", async () => {
    const root = frameProject({ normative_checks: [sumCheck()] }, { "sum.js": GOOD_SUM });
    const result = await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER, "sum.js": WRONG_SUM });
    expect([result.verdict, result.regressions.map(({ label }) => label), result.exitCode]).toEqual([
      "VERIFIED + COMPLIANT",
      ["Rule 2.2-1"],
      1,
    ]);
  });

  it("judges no compliance for a plain change, and answers a question with the provisions' words", async () => {
    const change = await runPatch(frameProject(), "Tidy up the header", { "header.js": header("1", "[]") });
    expect(change).toMatchObject({ class: "IMPLEMENTATION", verdict: null, implementation: "VERIFIED" });
    const question = await run(frameProject(), "What does Rule 5-1 say?");
    expect(question).toMatchObject({
      class: "NORMATIVE",
      verdict: null,
      report: expect.stringContaining("forget its peers"),
    });
  });
});

describe("implementation evidence", () => {
  it.each([
    [{ test_commands: ["false | cat"] }, "UNVERIFIED", "exited with 1"],
    [{ build_commands: ["exit 7"] }, "UNVERIFIED", "exited with 7"],
    [{ test_commands: [] }, "UNVERIFIED", "no test command"],
    [{ test_commands: ["echo >> header.js"] }, "UNVERIFIED", "rewrote header.js"],
    [{ build_commands: ["echo 1 > built"], test_commands: ["test -f built"] }, "VERIFIED", "passed"],
  ])("with %j is %s", async (config, status, reason) => {
    const result = await runPatch(frameProject(config), HEADER_REQUEST, { "header.js": GOOD_HEADER });
    expect(result.record.epochs.at(-1).implementation).toMatchObject({
      status,
      reason: expect.stringContaining(reason),
    });
    expect([result.changedFiles, result.exitCode]).toEqual([["header.js"], status === "VERIFIED" ? 0 : 3]);
  });

  it("says when the change touched tests", async () => {
    const { report } = await runPatch(frameProject(), HEADER_REQUEST, { "header.js": GOOD_HEADER, "test/new.js": "" });
    expect(report).toContain("the change itself touched tests (test/new.js)");
  });
});

describe("a bound check", () => {
  it.each([
    [{}, "FAILED", "VIOLATED"],
    [{ evidence: undefined }, "FAILED", "NOT_DEMONSTRATED"],
    [{ command: "node test/sum.js | cat" }, "FAILED", "VIOLATED"],
    [{ command: "no-such-program" }, "ERROR", "NOT_DEMONSTRATED"],
    [{ command: "node test/absent.js" }, "ERROR", "NOT_DEMONSTRATED"],
    [{ command: "sleep 600", timeout_s: 0.2 }, "ERROR", "NOT_DEMONSTRATED"],
  ])("with %j ends %s and gives %s", async (overrides, outcome, status) => {
    const result = await run(frameProject({ normative_checks: [sumCheck(overrides)] }), CHECKSUM_REQUEST);
    expect([result.record.epochs[0].checks[0].outcome, result.status("Rule 2.2-1")]).toEqual([outcome, status]);
  });

  it("runs once for all the bindings that share its command", async () => {
    const command = `mkdir ran && echo '<testsuite><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite>' > ran/out.xml; exit 1`;
    const bound = (id, label) =>
      sumCheck({ id, provisions: [label], command, control: false, junit: { report: "ran/out.xml", tests: [id] } });
    const result = await verify(
      frameProject({ normative_checks: [bound("a", "Rule 2.2-1"), bound("b", "Rule 5-1")] }, { ".gitignore": "ran\n" }),
    );
    expect(result.constraints.map(({ status }) => status)).toEqual(["SATISFIED", "VIOLATED"]);
  });
});

describe("verify", () => {
  const waiver = { provision: "Rule 7-1", applicability: "NOT_APPLICABLE", reason: "there is no port 1" };

  it("judges what the project declares or binds", async () => {
    const config = {
      normative_checks: [sumCheck()],
      normative_applicability: [{ section: "2.1", applicability: "APPLICABLE" }, waiver],
    };
    const result = await verify(frameProject(config, { "header.js": GOOD_HEADER, "sum.js": GOOD_SUM }));
    expect(result).toMatchObject({
      verdict: "COMPLIANT, NO CHANGE MADE",
      coverage: { cited: 5, excluded: 1 },
      exitCode: 0,
    });
  });

  it("finds nothing demonstrated when nothing is declared, or everything is waived", async () => {
    expect((await verify(frameProject())).verdict).toBe("COMPLIANCE NOT DEMONSTRATED");
    expect((await verify(frameProject({ normative_applicability: [waiver] }))).verdict).toBe(
      "COMPLIANCE NOT DEMONSTRATED",
    );
  });

  it("takes a section whole", async () => {
    const result = await verify(frameProject({}, { "header.js": GOOD_HEADER }), { section: "2" });
    expect([result.verdict, result.status("Rule 2.1-1"), result.status("Rule 2.2-1")]).toEqual([
      "COMPLIANCE NOT DEMONSTRATED",
      "SATISFIED",
      "NOT_DEMONSTRATED",
    ]);
    await expect(verify(frameProject(), { section: "44" })).rejects.toThrow("FRAME 1 has no section 44.");
  });
});

describe("bad input", () => {
  const bound = (id, text) =>
    frameProject({ standards: [{ id, revision: "1", path: "frame.md" }] }, { "frame.md": text });
  const stalePatch = "--- a/header.js\n+++ b/header.js\n@@ -1 +1 @@\n-gone\n+here\n";

  it.each([
    [
      "a patch that does not apply",
      () => run(bound("FRESH", FRAME_STANDARD), HEADER_REQUEST, patchOf(stalePatch)),
      /does not apply.*header\.js/,
    ],
    ["a file that is no patch", () => run(frameProject(), HEADER_REQUEST, patchOf("Dear reader\n")), /holds no diff/],
    [
      "a patch that leaves the tree",
      () => run(frameProject(), HEADER_REQUEST, patchOf("--- /dev/null\n+++ b/../out\n@@ -0,0 +1 @@\n+x\n")),
      /names \.\.\/out, which is outside the project/,
    ],
    [
      "an unknown ref",
      () => run(frameProject(), HEADER_REQUEST, { kind: "ref", ref: "--output=x" }),
      /is not a branch, tag or commit/,
    ],
    ["a plain folder", () => run(newFolder(), HEADER_REQUEST), /is not a git repository/],
    ["a folder inside a repository", () => run(`${frameProject()}/test`, HEADER_REQUEST), /It lies inside/],
    [
      "an invalid onus.json",
      () => run(write(frameProject(), { "onus.json": "{ nope" }), HEADER_REQUEST),
      /onus\.json, line 1/,
    ],
    [
      "a standard with no provisions",
      () => run(bound("EMPTY", "# Poem\n\nRoses are red.\n"), HEADER_REQUEST),
      /no .*provision/,
    ],
    [
      "another text for a stored revision",
      () => run(bound("FRAME", FRAME_STANDARD.replace("be 5", "be 4")), HEADER_REQUEST),
      /never overwritten/,
    ],
    [
      "a standard that was never added",
      () => run(repository({ "onus.json": '{"standards":[{"id":"X","revision":"1"}]}' }), HEADER_REQUEST),
      /X 1 has not been added/,
    ],
    ["an empty request", () => run(frameProject(), " "), /request is empty/],
  ])("%s is refused by name, and nothing is stored", async (_, attempt, message) => {
    await run(frameProject(), "What is Rule 5-1?");
    const db = await database();
    const stored = () =>
      Promise.all([db.run, db.project, db.standard, db.event, db.artifact].map((table) => table.count()));
    const before = await stored();
    await expect(attempt()).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(await stored()).toEqual(before);
  });
});

it("does not verify a project as compliant while one of its entries binds nothing", async () => {
  const checks = [sumCheck({ command: "true" }), sumCheck({ id: "typo", provisions: ["Rule 2.2-9"] })];
  expect(await verify(frameProject({ normative_checks: checks }))).toMatchObject({
    verdict: "COMPLIANCE NOT DEMONSTRATED",
    coverage: { reason: expect.stringContaining("Check typo binds nothing") },
  });
});
