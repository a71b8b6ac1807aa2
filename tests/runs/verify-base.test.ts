import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { submitVerify } from "@/server/runs/submit";
import { onus } from "../support/cli";
import {
  finish,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  submission,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { commit, git, newFolder, read, write, type Files } from "../support/repository";
import { FRAME_STANDARD } from "../support/standard";

const [PASSED, FAILED, UNDECIDED] = ["COMPLIANT, NO CHANGE MADE", "NOT COMPLIANT", "COMPLIANCE NOT DEMONSTRATED"];
const WRONG_HEADER = header("4", "[0, 0, 0]");
const SETTINGS = {
  standards: [{ id: "FRAME", revision: "1", path: "frame.md" }],
  test_commands: [],
  normative_applicability: [{ section: "2.1", applicability: "APPLICABLE" }],
  normative_checks: [sumCheck()],
};
const settings = (changes: object) => ({ "onus.json": JSON.stringify({ ...SETTINGS, ...changes }) });

function branch(base: Files = {}) {
  const root = frameProject(SETTINGS, { "header.js": GOOD_HEADER, "sum.js": GOOD_SUM, ...base });
  git(root, "switch", "-c", "change");
  return root;
}
const gate = async (root: string) => finish(await submitVerify({ ...submission(root), base: "main" }));
const pullRequest = (files: Files, base?: Files) => gate(commit(branch(base), files));

describe("an honest pull request", () => {
  it("passes untouched, and with a change, where there is no test command", async () => {
    expect(await gate(branch())).toMatchObject({ verdict: PASSED, exitCode: 0 });
    const changed = await pullRequest({ "sum.js": `// Adds.\n${GOOD_SUM}`, "test/new.js": "throw 1;\n" });
    expect(changed).toMatchObject({ verdict: PASSED, exitCode: 0 });
    expect(changed.report).toContain("left out, since main lacks them: test/new.js");
  });

  it("is not held to account for git's line endings", async () => {
    const root = branch({ ".gitattributes": "*.json text eol=crlf\n" });
    write(root, { "package.json": null });
    git(root, "restore", "package.json");
    expect(read(root, "package.json")).toContain("\r\n");
    expect((await gate(root)).verdict).toBe(PASSED);
  });
});

describe("a pull request cannot weaken its gate", () => {
  const waiver = [{ section: "2.2", applicability: "NOT_APPLICABLE", reason: "Not for us." }];
  it.each<[string, Files]>([
    ["a waiver", settings({ normative_applicability: waiver })],
    ["a deleted binding", settings({ normative_checks: [] })],
    ["a deleted onus.json", { "onus.json": null }],
    ["a broken onus.json", { "onus.json": "{" }],
    ["an emptied check", { "test/sum.js": "" }],
    ["a deleted check", { "test/sum.js": null }],
    [
      "a reworded standard",
      { "sum.js": GOOD_SUM, "header.js": WRONG_HEADER, "frame.md": FRAME_STANDARD.replace("be 5", "be 4") },
    ],
  ])("by %s", async (_, files) => {
    const result = await pullRequest({ "sum.js": WRONG_SUM, ...files });
    expect(result).toMatchObject({ verdict: FAILED, exitCode: 1 });
    expect(result.report).toContain(`taken from main, though the checkout changes them: ${Object.keys(files).at(-1)}.`);
  });

  it("by a dismissal, which counts only once the base has it", async () => {
    const wrong = { "header.js": WRONG_HEADER };
    const { instanceId } = (await gate(branch())).constraints.find(({ label }) => label === "Rule 2.1-1")!;
    const corrections = [{ action: "dismiss", section: "2.1", provision: instanceId, reason: "No rule." }];
    const file = {
      "onus.corrections.json": JSON.stringify({ standards: [{ id: "FRAME", revision: "1", corrections }] }),
    };
    expect((await pullRequest({ ...wrong, ...file })).verdict).toBe(FAILED);
    expect((await pullRequest(wrong, file)).verdict).toBe(PASSED);
  });

  it("by emptying a helper that a check declares as its input", async () => {
    const base = {
      ...settings({ normative_checks: [sumCheck({ command: "node checks/run.js", inputs: ["checks"] })] }),
      "checks/run.js": 'import "./cases.js";\n',
      "checks/cases.js": 'import "../test/sum.js";\n',
    };
    expect((await pullRequest({ "sum.js": WRONG_SUM, "checks/cases.js": "" }, base)).verdict).toBe(FAILED);
  });

  it("by rewording what the standard's path links to", async () => {
    const base = { "frame.md": { link: "real.md" }, "real.md": FRAME_STANDARD };
    const files = { "header.js": WRONG_HEADER, "real.md": FRAME_STANDARD.replace("be 5", "be 4") };
    expect((await pullRequest(files, base)).verdict).toBe(FAILED);
  });

  const manifest = (check: string) => ({ "package.json": JSON.stringify({ type: "module", scripts: { check } }) });
  const checkedBy = (command: string) => settings({ normative_checks: [sumCheck({ command })] });
  it("by a changed manifest", async () => {
    const base = { ...manifest("node test/sum.js"), ...checkedBy("npm run check") };
    expect((await pullRequest({ "sum.js": WRONG_SUM, ...manifest("true") }, base)).verdict).toBe(FAILED);
  });

  it.each<[string, Files, Files, string]>([
    ["an early exit", { "sum.js": `${WRONG_SUM}process.exit(0);\n` }, {}, "end it early"],
    ["a link out of the tree", { "sum.js": { link: "../elsewhere.js" } }, {}, "outside the source"],
    ["source that the command names", {}, checkedBy("node test/sum.js sum.js"), "inputs (sum.js)"],
  ])("by %s", async (_, files, base, cause) => {
    const result = await pullRequest({ "sum.js": WRONG_SUM, ...files }, base);
    expect(result).toMatchObject({ verdict: UNDECIDED, exitCode: 3 });
    expect(result.report).toContain(cause);
  });

  it.each<[string, Files[string]]>([
    ["src/spec/add.js", 'export * from "./src/spec/add.js";\n'],
    ["test/add.js", 'export * from "./test/add.js";\n'],
    ["test/add.js", { link: "test/add.js" }],
  ])("by breaking source that looks like a test, %s", async (path, entry) => {
    const result = await pullRequest({ [path]: WRONG_SUM }, { [path]: GOOD_SUM, "sum.js": entry });
    expect(result.verdict).toBe(UNDECIDED);
  });
});

it("names a base with no onus.json", async () => {
  const root = commit(frameProject(), { "onus.json": null });
  await expect(gate(write(root, settings({})))).rejects.toThrow("At the base main: there is no onus.json");
});

it("gates a shallow, detached merge commit with an empty data folder, and its trail verifies", async () => {
  const origin = commit(branch(), { "sum.js": WRONG_SUM, "test/sum.js": "" });
  git(origin, "switch", "-c", "merge", "main");
  git(origin, "merge", "--no-ff", "-m", "Merge", "change");
  const [clone, scratch] = [newFolder(), newFolder()];
  git(clone, "clone", "--depth=1", "--branch=merge", `file://${origin}`, ".");
  git(clone, "switch", "--detach");
  const env = { ONUS_HOME: join(scratch, "home") };
  const verify = () => onus(["verify", "--base", "origin/main", "--project", clone, "--json"], env);

  const missing = await verify();
  expect(missing.exitCode).toBe(2);
  git(clone, .../git (fetch .*)/.exec(missing.stderr)![1].split(" "));
  const { exitCode, stdout } = await verify();
  expect(exitCode).toBe(1);
  expect(git(clone, "status", "--porcelain")).toBe("");

  await onus(["audit", "export", JSON.parse(stdout).runId, "--out", join(scratch, "trail")], env);
  expect(read(scratch, "trail")).toContain(git(origin, "rev-parse", "main").trim());
  expect((await onus(["audit", "verify", join(scratch, "trail")], env)).exitCode).toBe(0);
});
