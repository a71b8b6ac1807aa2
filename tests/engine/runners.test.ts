import { describe, expect, it } from "vitest";
import { evidenceCells } from "@/server/audit/reports/cells";
import { suiteCommandsFor } from "@/server/engine/evidence/junit/commands";
import { repairOfViolations } from "@/server/engine/verdict/repair";
import { dossiersOf } from "@/server/engine/verdict/weigh";
import { frameProject, verify } from "../support/project";
import { newFolder, write, type Files } from "../support/repository";

/** Verifies a project that has one decisive check for each test. */
async function verifyTests(command: string, tests: string[], files: Files) {
  const checks = tests.map((test) => ({
    id: test,
    provisions: "Rule 2.2-1",
    suite: "s",
    tests: [test],
    decisive: true,
  }));
  const suites = { s: { command, report: "junit.xml" } };
  const { record } = await verify(frameProject({ suites, normative_checks: checks }, files));
  return { record, epoch: record.epochs.at(-1)! };
}

async function endingsOf(files: Record<string, string>, tests: string[]) {
  const root = newFolder();
  write(root, files);
  const [offer] = suiteCommandsFor(root, Object.keys(files));
  const { epoch } = await verifyTests(offer.command, tests, files);
  expect(epoch.checks.map(({ disqualified }) => disqualified)).toEqual(tests.map(() => null));
  return epoch.checks.map(({ ending }) => ending);
}

describe("the command that Onus offers", () => {
  it("tells a pass from an empty suite and a time-out under node --test", async () => {
    const source = `import { describe, it } from "node:test";
      it("sums", () => {});
      describe("carries", () => {});
      it("waits", { timeout: 10 }, () => new Promise((done) => setTimeout(done, 200)));`;
    const files = {
      "package.json": '{ "type": "module", "scripts": { "test": "node --test sum.test.js" } }',
      "sum.test.js": source,
    };
    expect(await endingsOf(files, ["sums", "carries", "waits"])).toEqual([
      "passed 1 named test",
      "reported carries, which is a suite without tests",
      "reported waits, which timed out",
    ]);
  });

  it("establishes nothing when a suite's hook fails and only the exit code shows it", async () => {
    const source = `import { after, describe, it } from "node:test";
      describe("sum", () => { it("adds", () => {}); after(() => { throw new Error("leak"); }); });`;
    const files = {
      "package.json": '{ "type": "module", "scripts": { "test": "node --test sum.test.js" } }',
      "sum.test.js": source,
    };
    expect(await endingsOf(files, ["sum > adds"])).toEqual([expect.stringMatching(/hook/)]);
  });
});

it("reads a folder of reports in UTF-16", async () => {
  const report = Buffer.from('\uFEFF<testsuite><testcase name="größe"/></testsuite>', "utf16le").toString("base64");
  const check = { provisions: "Rule 2.2-1", control: false, suite: "s", tests: ["größe"] };
  const suites = { s: { command: `mkdir out && echo ${report} | base64 -d > out/a.xml`, report: "out" } };
  expect((await verify(frameProject({ suites, normative_checks: [check] }))).status("Rule 2.2-1")).toBe("SATISFIED");
});

describe("a failing suite", () => {
  const tests = Array.from({ length: 200 }, (_, n) => `sums ${n}`);
  const run = (offset: number) =>
    verifyTests(
      "node --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml sum.test.js",
      tests,
      {
        "sum.test.js": `import assert from "node:assert";
        import test from "node:test";
        for (let n = 0; n < ${tests.length}; n++) test("sums " + n, () => assert.equal(n + ${offset}, n));`,
      },
    );

  it("stores its output once, and still shows each check its own failure", async () => {
    const [passing, { record, epoch }] = [await run(0), await run(1)];
    const sizeOf = (stored: object) => JSON.stringify(stored).length;
    expect(epoch.checks.map(({ outcome }) => outcome)).toEqual(tests.map(() => "FAILED"));
    expect(sizeOf(record)).toBeLessThan(1.5 * sizeOf(passing.record));
    expect(epoch.checks.filter((check) => check.run?.output)).toHaveLength(1);

    const last = dossiersOf(epoch)(epoch.checks[0].provisions[0]).checks.at(-1)!;
    expect(last.run?.output).toContain("sums 199");
    expect(evidenceCells({ predicates: [], checks: [last] }).output).toMatch(/sums 199: .*200 == 199$/);
    const judgement = { ...record.verdict, findings: epoch.findings };
    const told = repairOfViolations(record.set, judgement, epoch)!.contradiction;
    expect(told).toMatch(/sums 7: .*8 == 7/);
    expect(told.match(/Output of/g)).toHaveLength(1);
  });
});
