import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parseConfig } from "@/server/projects/config/parse-config";
import { editProject, type ProjectEdit } from "@/server/projects/edit-project";
import { addProject } from "@/server/projects/projects";
import { suiteProvisions, suiteState } from "@/server/projects/suites/read-suite";
import { cancelSuite, startSuite } from "@/server/projects/suites/run-suite";
import { workQueue } from "@/server/runs/queue";
import { frameProject, verify } from "../support/project";
import { newFolder, read, write, type Files } from "../support/repository";

const report = (name: string, body = "") =>
  `<testsuite><testcase classname="C" name="${name}">${body}</testcase></testsuite>`;
const writes = (path: string, name: string, body?: string) => `echo '${report(name, body)}' > ${path}`;
const UNDECIDED = "COMPLIANCE NOT DEMONSTRATED";

describe("reports in a folder or a glob", () => {
  const verdictOf = async (command: string, place: string, files: Files = {}) => {
    const check = { provisions: "Rule 2.2-1", suite: "s", tests: ["C > a", "C > b"], control: false };
    return (await verify(frameProject({ suites: { s: { command, report: place } }, normative_checks: [check] }, files)))
      .verdict;
  };

  it.each(["out", "**/TEST-*.xml", "."])("are read from %s, and other XML is left alone", async (place) => {
    const command = `test -f pom.xml && mkdir out && ${writes("out/TEST-a.xml", "a")} && ${writes("out/TEST-b.xml", "b")}`;
    expect(await verdictOf(command, place, { "pom.xml": "<project/>" })).toBe("COMPLIANT, NO CHANGE MADE");
  });

  it("do not count when stale or cut off", async () => {
    const one = writes("out/a.xml", "a");
    expect(await verdictOf(one, "out", { "out/b.xml": report("b") })).toBe(UNDECIDED);
    expect(await verdictOf(`mkdir out; ${one}; ${writes("out/b.xml", "b")}; touch out/c.xml`, "out")).toBe(UNDECIDED);
  });

  it("are neither read nor removed outside the copy", async () => {
    const outside = newFolder();
    write(outside, { "a.xml": report("a"), "b.xml": report("b") });
    for (const place of ["out/*.xml", `${outside}/*.xml`])
      expect(await verdictOf("true", place, { out: { link: outside } })).toBe(UNDECIDED);
    expect(existsSync(join(outside, "a.xml"))).toBe(true);
  });
});

describe("a suite", () => {
  async function open(command: string) {
    const root = frameProject();
    write(root, { "onus.json": JSON.stringify(JSON.parse(read(root, "onus.json")), null, 2) });
    const ref = { projectId: (await addProject(root, "test")).id, suite: "tests" };
    const edit = (change: ProjectEdit) => editProject({ ...ref, edit: change, actor: "test" });
    await edit({ action: "suite", name: "tests", suite: { command, report: "junit.xml" }, readable: [] });
    const stop = new AbortController();
    const worker = workQueue(stop.signal);
    onTestFinished(() => (stop.abort(), worker));
    await startSuite(ref);
    return { root, ref, edit };
  }

  it("lists its tests, and binds each provision on a line of its own", async () => {
    const { root, ref, edit } = await open(`${writes("junit.xml", "test_rule_2_2_1", "<failure/>")}; touch litter`);
    await expect.poll(() => suiteState(ref), { timeout: 30_000 }).toMatchObject({ running: false });
    const { last } = await suiteState(ref);
    expect(last).toMatchObject({
      tests: [{ id: "C > test_rule_2_2_1", result: "failed" }],
      warnings: [expect.stringContaining("wrote litter")],
    });
    expect(existsSync(join(root, "junit.xml"))).toBe(false);

    expect((await suiteProvisions({ ...ref, standard: "FRAME" }, "test")).tests).toMatchObject([
      { id: "C > test_rule_2_2_1", bound: [], claimed: [{ label: "Rule 2.2-1" }] },
    ]);
    const change = (instanceId: string, more: object) =>
      edit({ action: "tests", suite: "tests", standard: "FRAME", instanceId, bind: [], unbind: [], ...more });
    await change("Rule 2.1-1", { bind: ["a"] });
    await change("Rule 2.1-2", { bind: ["b"], decisive: true });
    await change("Permission 2.1-3", { bind: ["c"] });
    await change("Rule 2.1-1", { unbind: ["a"] });
    await change("Rule 2.1-2", { bind: ["b", "[d,\n]"], decisive: true });
    expect(read(root, "onus.json")).toContain(`  "normative_checks": [
    { "standard": "FRAME", "provisions": ["Rule 2.1-2@7dc120c92da9"], "suite": "tests", "tests": ["b", "[d,\\n]"], "decisive": true },
    { "standard": "FRAME", "provisions": ["Permission 2.1-3@3d0a58dc73c6"], "suite": "tests", "tests": ["c"] }
  ]`);
  });

  it("runs once at a time, and can be stopped", async () => {
    const { ref } = await open("sleep 600");
    await expect(startSuite(ref)).rejects.toThrow("already running");
    await cancelSuite(ref);
    expect(await suiteState(ref)).toEqual({ running: false, last: null });
  });

  it.each([
    [{ suite: "other", tests: ["a"] }, 'suite names no entry of "suites"'],
    [{ suite: "s", tests: ["a"], decisiv: true }, 'Did you mean "decisive"?'],
    [{ suite: "s" }, "tests is missing"],
  ])("is misnamed in %j", (check, message) => {
    const config = {
      suites: { s: { command: "true", report: "a.xml" } },
      normative_checks: [{ provisions: "R", ...check }],
    };
    expect(() => parseConfig(JSON.stringify(config))).toThrow(message);
  });
});
