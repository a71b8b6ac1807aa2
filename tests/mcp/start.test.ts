import { rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { exportRun } from "@/server/audit/proof/export";
import { verifyExport } from "@/server/audit/proof/verify";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { projectAt } from "@/server/projects/projects";
import { acceptEdits } from "@/server/runs/accept-edits";
import { takeStart } from "@/server/runs/gate/start-tree";
import { submitRun, submitVerify } from "@/server/runs/submit";
import { makeCorrection } from "@/server/standards/corrections/store/make";
import { finish, submission } from "../support/project";
import { NODE_SUITE, PUMP, pump, PUMP_STANDARD, settings, SOUND, testFile } from "../support/pump";
import { commit, git, read, repository, write } from "../support/repository";

const TESTS = "test/pump.test.js";
const TOO_LAX = { "pump.js": PUMP.replace("<= LIMIT", "<= 999") };
const DECISIVE = { normative_checks: [{ provisions: ["Rule 1-1"], suite: "tests", tests: ["limit"], decisive: true }] };

/** Takes the start now, and judges the checkout from it when called. */
async function started(folder: string) {
  const project = await projectAt(folder);
  const given = { ...submission(folder), project, start: await takeStart(project) };
  return Object.assign(async () => finish(await submitVerify(given)), given);
}

describe("an agent that edits the checkout", () => {
  it("cannot pass by a weaker test, a waiver, a correction or other words, even once it has committed them", async () => {
    const root = pump(DECISIVE);
    const judge = await started(root);
    const [{ instanceId }] = (await judge()).constraints;
    const corrections = [{ action: "dismiss", section: "1", provision: instanceId, reason: "No rule." }];
    commit(root, {
      ...TOO_LAX,
      [TESTS]: testFile({ limit: "ok(accepts(1));" }),
      "onus.json": settings({
        normative_applicability: [{ provision: "Rule 1-1", applicability: "NOT_APPLICABLE", reason: "hard" }],
      }),
      "onus.corrections.json": JSON.stringify({ standards: [{ id: "PUMP", revision: "1", corrections }] }),
      "pump.md": PUMP_STANDARD.replace("shall", "may"),
    });
    const result = await judge();
    expect(result.verdict).toBe("NOT COMPLIANT");

    const lines = await Readable.from(await exportRun(result.runId)).toArray();
    expect(await verifyExport(Readable.from(lines.map((line) => Buffer.from(line))))).toMatchObject({
      problems: [],
      verdict: "NOT COMPLIANT",
    });
    const diffs = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "diff");
    expect(Buffer.from(diffs[0].base64, "base64").toString()).toContain("+  return size <= 999;");
  });

  it("gets a proposal for its test, which stays out of the matrix until a person accepts it", async () => {
    const root = pump({}, { [TESTS]: testFile({ other: "" }) });
    const judge = await started(root);
    write(root, { [TESTS]: testFile({ other: "", limit: SOUND }) });
    const standing = async () => (await matrixOf(judge.project.id)).rows[0].standing;

    const { runId, verdict, proposal } = await judge();
    expect(verdict).toBe("COMPLIANCE NOT DEMONSTRATED");
    expect(proposal).toMatchObject({ files: [TESTS], constraints: [{ status: "SATISFIED" }] });
    expect(await standing()).toBe("NOT_JUDGED");

    const accepted = await finish(await acceptEdits({ ...submission(root), id: runId, reason: "Read it." }));
    expect(accepted.verdict).toBe("VERIFIED + COMPLIANT");
    expect(await standing()).toBe("SATISFIED");
  });

  it("has the project's own tests run on its edits, and a ref judged on top", async () => {
    const root = pump({ ...DECISIVE, test_commands: ["test ! -e broken"] }, TOO_LAX);
    git(root, "checkout", "-qb", "fix");
    commit(root, { "pump.js": PUMP });
    git(root, "checkout", "-q", "-");
    const judge = await started(root);
    write(root, { broken: "" });
    const id = await submitRun({ ...judge, request: "Comply with Rule 1-1.", change: { kind: "ref", ref: "fix" } });
    expect(await finish(id)).toMatchObject({
      verdict: "COMPLIANT BUT IMPLEMENTATION UNVERIFIED",
      changedFiles: ["pump.js"],
    });
  });

  it("cannot bind by an annotation", async () => {
    const root = pump({ suites: { tests: { ...NODE_SUITE, annotations: true } }, normative_checks: [] });
    const judge = await started(root);
    const quotation = "//= pump.md#1-limits\n//= type=test\n//# A receiver shall refuse a frame that is too long.\n";
    write(root, { [TESTS]: read(root, TESTS).replace('test("limit"', `${quotation}test("limit"`) });
    expect(await judge()).toMatchObject({
      verdict: "COMPLIANCE NOT DEMONSTRATED",
      proposal: { constraints: [{ status: "SATISFIED" }] },
    });
  });

  it("is refused once a correction in the database or an ignored onus.json has changed", async () => {
    const standards = [{ id: "PINNED", revision: "1", path: "pump.md" }];
    const root = pump({ standards }, { ".gitignore": "onus.json\n" });
    const judge = await started(root);
    const { verdict, constraints } = await judge();
    expect(verdict).toBe("COMPLIANT, NO CHANGE MADE");
    write(root, { "onus.json": settings({ standards, normative_checks: [] }) });
    await expect(judge()).rejects.toThrow("has changed since");
    write(root, { "onus.json": settings({ standards }) });
    await makeCorrection(
      standards[0],
      { action: "dismiss", section: "1", provision: constraints[0].instanceId, reason: "No." },
      "x",
    );
    await expect(judge()).rejects.toThrow("has changed since");
  });
});

describe("the start", () => {
  it("names its uncommitted files in the verdict, even one that git is told to overlook", async () => {
    const root = pump();
    git(root, "update-index", "--assume-unchanged", TESTS);
    write(root, { [TESTS]: testFile({ limit: "ok(accepts(1));" }), "a.txt": "", "onus.json": settings(DECISIVE) });
    expect((await (await started(root))()).report).toMatch(/UNCOMMITTED .* to onus.json, test\/pump.test.js, a.txt\./);
  });

  it("serves a project in a subfolder of a repository with no commit", async () => {
    const root = pump(DECISIVE);
    const files = ["onus.json", "pump.md", "package.json", "pump.js", TESTS];
    const top = repository({ "README.md": "" });
    rmSync(join(top, ".git"), { recursive: true });
    git(top, "init", "-q");
    const folder = join(write(top, Object.fromEntries(files.map((path) => [`app/${path}`, read(root, path)]))), "app");
    const judge = await started(folder);
    write(folder, { ...TOO_LAX, [TESTS]: null, "onus.json": "{" });
    expect(await judge()).toMatchObject({ verdict: "NOT COMPLIANT", report: expect.stringContaining("no commit") });
  });

  it.each([
    ["stores a small submodule", 10, undefined],
    ["leaves a large one to git", 5_000_000, true],
  ])("%s", async (_, size, checkedOut) => {
    const root = pump(DECISIVE);
    git(
      root,
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "add",
      "-q",
      repository({ data: "x".repeat(size) }),
      "lib",
    );
    commit(root, {});
    const judge = await started(root);
    expect(judge.start).toMatchObject({ uncommitted: [] });
    expect(judge.start.checkedOut).toBe(checkedOut);
    write(root, TOO_LAX);
    const { verdict, record } = await judge();
    expect([verdict, record.base.edits.changes.map(({ path }) => path)]).toEqual(["NOT COMPLIANT", ["pump.js"]]);
  });
});
