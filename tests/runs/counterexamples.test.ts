import { describe, expect, it } from "vitest";
import { formatNamed, renderReport } from "@/server/audit/reports/render";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { runDetail } from "@/server/runs/read-runs";
import { lacks } from "../support/machine";
import { runPatch } from "../support/project";
import { byExitCode, judged, LETS_126_IN, NODE_SUITE, pump, PUMP, script, SOUND, testFile } from "../support/pump";
import { git, write } from "../support/repository";

const storing = (...edits) => ({ normative_counterexamples: edits.map((edit) => ({ ...LETS_126_IN, ...edit })) });
const withTests = (tests) => ({ "test/pump.test.js": testFile(tests) });
const WEAK = withTests({ limit: "ok(accepts(1) && !accepts(999));" });

async function outcomes(root) {
  const { standing, counterexamples } = await judged(root);
  return [standing, ...counterexamples.toSorted((a, b) => a.index - b.index).map(({ outcome }) => outcome)];
}

describe("a counterexample", () => {
  it("is caught by a test that fails with it, and leaves the checkout alone", async () => {
    const root = pump(storing({}));
    const { standing, counterexamples } = await judged(root);
    expect(standing).toBe("CHALLENGED");
    expect(counterexamples[0]).toMatchObject({ caughtBy: [{ tests: ["limit"] }], place: { line: 3, endLine: 3 } });
    expect(counterexamples[0].place.diff).toContain("-  return size <= LIMIT;\n+  return size <= LIMIT + 1;\n");
    expect(git(root, "status", "--porcelain")).toBe("");
  });

  it("that survives takes its provision out, whatever else was caught or an unbound test finds", async () => {
    const tests = withTests({ limit: "ok(accepts(1) && !accepts(999));", other: SOUND });
    const found = await judged(pump(storing({ replace: "true" }, {}), tests));
    expect([found.standing, found.exitCode, found.nextStep.action]).toEqual(["NOT_DEMONSTRATED", 3, "STRENGTHEN_TEST"]);
    expect(found.report).toContain("the tests passed on this");
  });

  it("does the control's job", async () => {
    const callOnly = withTests({ limit: "accepts(126);" });
    expect(await outcomes(pump(storing({ replace: "size.no.such" }), callOnly))).toEqual(["CHALLENGED", "CAUGHT"]);
  });

  it("is found in a file with a byte order mark and CRLF", async () => {
    const edit = { find: "(size) {\n  return size <= LIMIT", replace: "(size) {\n  // für\n  return size <= 126" };
    const files = { "pump.js": `\uFEFF${PUMP.replaceAll("\n", "\r\n")}` };
    expect(await outcomes(pump(storing({ ...edit, file: ".\\pump.js" }), files))).toEqual(["CHALLENGED", "CAUGHT"]);
  });

  it("leaves the provision as it was, with a warning, when it is stale or broken", async () => {
    const edits = {
      "does not occur": { find: "no such text" },
      "more than once": { find: "LIMIT" },
      "no such file": { file: "../pump.js" },
      "changes nothing": { replace: LETS_126_IN.find },
      "syntax error": { replace: "size <= (" },
      "could not build or load|no result": { find: "= 125", replace: "= nothing.here" },
      "edits a test": { file: "test/pump.test.js", find: "126", replace: "125" },
      "edits a test or its set-up": { file: "package.json", find: "module", replace: "commonjs" },
    };
    const found = await judged(pump(storing({}, ...Object.values(edits))));
    const [, ...results] = found.constraints[0].counterexamples;
    expect(found.standing).toBe("TESTED");
    expect(results.map(({ outcome }) => outcome).join()).toBe("STALE,STALE,STALE,BROKEN,BROKEN,BROKEN,BROKEN,BROKEN");
    Object.keys(edits).forEach((cause, index) => expect(results[index].ending).toMatch(new RegExp(cause)));
    expect(found.warnings.filter((each) => each.includes("counterexample"))).toHaveLength(results.length);
  });

  it("is not caught by a script that cannot load, or that never ends", async () => {
    const edits = storing(
      { find: "= 125", replace: "= nothing.here" },
      { find: "return", replace: "for (;;);\n  return" },
    );
    const root = pump(
      { ...edits, ...byExitCode("node test/limit.js", { timeout_s: 4 }) },
      { "test/limit.js": script(SOUND) },
    );
    expect(await outcomes(root)).toEqual(["TESTED", "BROKEN", "BROKEN"]);
  });

  it("is not caught by a test that fails on it only now and then", async () => {
    const once = `const fs = await import("node:fs"); ok(accepts(1)); const seen = fs.existsSync("seen"); if (accepts(126)) { fs.writeFileSync("seen", ""); ok(seen); }`;
    const found = await judged(pump(storing({}), { ...withTests({ limit: once }), ".gitignore": "seen\n" }));
    expect([found.standing, found.counterexamples[0].outcome]).toEqual(["TESTED", "BROKEN"]);
    expect(found.counterexamples[0].ending).toContain("flaky");
  });

  it("is not caught by a test that fails for being run alone", async () => {
    const tests = withTests({ before: "globalThis.ready = true;", limit: "ok(globalThis.ready && accepts(1));" });
    expect(await outcomes(pump(storing({}), tests))).toEqual(["NOT_DEMONSTRATED", "SURVIVED"]);
  });

  it("is not tried on a rig whose control is off, or on a check that fails", async () => {
    const rig = { suites: { tests: { ...NODE_SUITE, control: false } } };
    expect(await outcomes(pump({ ...storing({}), ...rig }))).toEqual(["UNCONTROLLED", "NOT_TRIED"]);
    expect(await outcomes(pump(storing({}), withTests({ limit: "ok(false);" })))).toEqual([
      "NOT_DEMONSTRATED",
      "NOT_TRIED",
    ]);
  });

  it("cannot be removed by the change that it judges", async () => {
    const root = pump(storing({}), WEAK);
    const result = await runPatch(root, "Make it comply with Rule 1-1.", { "onus.json": "{}", "notes.txt": "x\n" });
    expect(result.constraints[0]).toMatchObject({
      status: "NOT_DEMONSTRATED",
      counterexamples: [{ outcome: "SURVIVED" }],
    });
  });
});

describe("a catch is reused", () => {
  const tried = async (root, files) => {
    const [{ outcome, reused }] = (await judged(write(root, files))).counterexamples;
    return [outcome, reused];
  };

  it("while the edit, its file and the tests are the same", async () => {
    const root = pump(storing({}), { "pump.js": `${PUMP}// reused\n` });
    expect(await tried(root, {})).toEqual(["CAUGHT", false]);
    expect(await tried(root, { "other.js": "export const other = 1;\n" })).toEqual(["CAUGHT", true]);
    expect(await tried(root, { "pump.js": `${PUMP}// reused, and changed\n` })).toEqual(["CAUGHT", false]);
    expect(await tried(root, WEAK)).toEqual(["SURVIVED", false]);
  });

  it("but never for source that ends the check early", async () => {
    const files = { "test/limit.js": script(SOUND), "pump.js": `import "./other.js";\n${PUMP}`, "other.js": "\n" };
    const root = pump({ ...storing({}), ...byExitCode("node test/limit.js") }, files);
    expect(await tried(root, {})).toEqual(["CAUGHT", false]);
    expect(await tried(root, { "other.js": "process.exit(0);\n" })).toEqual(["SURVIVED", false]);
  });
});

describe("reports", () => {
  const reportOn = async (root) => reportOfRun(await runDetail((await judged(root)).runId));
  const text = async (report, format) => Buffer.from(await renderReport(report, formatNamed(format))).toString();

  it("give the strength beside the status", async () => {
    const report = await reportOn(pump(storing({})));
    for (const format of ["html", "markdown", "junit"])
      expect(await text(report, format)).toContain("Satisfied, challenged");
    for (const format of ["csv", "sarif", "reqif"]) expect(await text(report, format)).toContain('"Challenged"');
    expect(JSON.parse(await text(report, "sarif")).runs[0].tool.driver.rules[1].properties.source).toEqual([
      "pump.js:3",
    ]);
    expect(await text(report, "html")).toContain("+  return size &lt;= LIMIT + 1;");
  });

  it("place a finding in SARIF at the line that its counterexample edits", async () => {
    const placesIn = async (root) =>
      JSON.parse(await text(await reportOn(root), "sarif"))
        .runs[0].results.filter(({ ruleId }) => ruleId.includes("Rule 1-1"))
        .map(
          ({ level, locations: [{ physicalLocation: at }] }) =>
            `${level} ${at.artifactLocation.uri}:${at.region.startLine}`,
        );
    expect(await placesIn(pump(storing({})))).toEqual([]);
    expect(await placesIn(pump(storing({}), WEAK))).toEqual(["warning pump.js:3"]);
    expect(await placesIn(pump(storing({}), { "pump.js": PUMP.replace("125", "126") }))).toEqual(["warning pump.js:3"]);
  });
});

it.skipIf(lacks("python3"))(
  "gives each of several edits of one size its own outcome, though Python caches what it compiles",
  async () => {
    const edits = ["126", "125", "124", "125", "127"].map((limit) => ({
      file: "pump.py",
      find: "125 # a",
      replace: `${limit} # b`,
    }));
    const files = {
      "pump.js": null,
      "pump.py": "def limit():\n    return 125 # a\n",
      "test/limit.py": "import pump\nassert pump.limit() == 125\n",
    };
    const root = pump({ ...storing(...edits), ...byExitCode("PYTHONPATH=. python3 test/limit.py") }, files);
    expect(await outcomes(root)).toEqual(["NOT_DEMONSTRATED", "CAUGHT", "SURVIVED", "CAUGHT", "SURVIVED", "CAUGHT"]);
  },
);
