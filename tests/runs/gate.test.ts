import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exportRun } from "@/server/audit/proof/export";
import { verifyExport } from "@/server/audit/proof/verify";
import { formatNamed, renderReport } from "@/server/audit/reports/render";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import { runDetail } from "@/server/runs/read-runs";
import { submitGate } from "@/server/runs/submit";
import { isFullRun, lacks } from "../support/machine";
import { claim, finish, patchOf, run, runPatch, submission, verify } from "../support/project";
import {
  byExitCode,
  LETS_126_IN,
  NODE_SUITE,
  pump,
  PUMP,
  PUMP_STANDARD,
  script,
  settings,
  SOUND,
  testFile,
} from "../support/pump";
import { commit, patchFor, read, repository } from "../support/repository";

const LAX = { "pump.js": PUMP.replace("125", "126") };
const tests = (all) => ({ "test/pump.test.js": testFile(all) });
const LAX_TEST = tests({ limit: SOUND.replace("126", "127") });
const rules = (config) => ({ "onus.json": settings(config) });
const bind = (name, more = {}) => ({ provisions: ["Rule 1-1"], suite: "tests", tests: [name], ...more });
const REQUEST = "Make it comply with Rule 1-1.";

/** Every gate here must replay to its own result. */
async function gate(root, files, approvedBy?, folder = root) {
  commit(root, files);
  const result = await finish(await submitGate({ ...submission(folder), base: "HEAD^", approvedBy }));
  const replayed = await verifyExport(Readable.from([Buffer.from(await text(await exportRun(result.runId)))]));
  expect(replayed).toMatchObject({ problems: [], gate: result.result });
  return {
    ...result,
    outcome: [result.exitCode, ...(result.record.gate?.changes.map(({ effect }) => effect) ?? [])].join(" "),
  };
}
const trees = ({ record }) => record.epochs[0].others.map(({ tree }) => tree);

describe("the gate", () => {
  it("names a break with its test, its message and the next step, in every format", async () => {
    const result = await gate(pump({ normative_counterexamples: [LETS_126_IN] }), LAX, "maintainer");
    expect([result.outcome, result.verdict, trees(result)]).toEqual(["1 BROKEN", null, ["BEFORE"]]);
    expect(result.report).toMatch(
      /BROKEN {2}Rule 1-1\n.*failed in limit\n +limit: [^]*Next: Mend[^]*Debt: 1 not demonstrated/,
    );
    const report = await reportOfRun(await runDetail(result.runId));
    const written = async (format) => Buffer.from(await renderReport(report, formatNamed(format))).toString();
    expect(await written("markdown")).toMatch(/^## ❌ WORSE: 1 broken\n\n\*\*Broken:\*\* Rule 1-1/);
    expect(await written("junit")).toContain('<failure message="Broken">');
    const [found] = JSON.parse(await written("sarif")).runs[0].results;
    expect([found.level, found.locations[0].physicalLocation.artifactLocation.uri]).toEqual(["error", "pump.js"]);
  });

  it("runs no counterexample that the change cannot have affected", async () => {
    const result = await gate(pump({ normative_counterexamples: [{ ...LETS_126_IN, replace: "size < 127" }] }), {
      "notes.md": "x\n",
    });
    expect([result.outcome, result.warnings]).toEqual(["0", []]);
    expect(result.record.epochs[0].counterexamples).toMatchObject([{ outcome: "NOT_TRIED", unaffected: true }]);
  });

  const stored = { normative_counterexamples: [LETS_126_IN] };
  it.each([
    ["a new note or fixture beside the tests", {}, { "spec/notes.md": "x\n", "fixtures/frame.bin": "x" }, "0"],
    ["a removed counterexample", stored, rules({}), "3 DROPPED"],
    ["a test that no longer catches one", stored, tests({ limit: "ok(accepts(1));" }), "3 DROPPED"],
    ["a control that is turned off", {}, rules({ suites: { tests: { ...NODE_SUITE, control: false } } }), "3 DROPPED"],
    [
      "a counterexample that follows its source",
      stored,
      {
        "pump.js": PUMP.replaceAll("size", "bytes"),
        ...rules({ normative_counterexamples: [{ ...LETS_126_IN, find: "<= LIMIT", replace: "< 127" }] }),
      },
      "0",
    ],
    [
      "a new binding that shows an old fault",
      {},
      {
        ...tests({ limit: SOUND, more: "ok(!accepts(-1));" }),
        ...rules({ normative_checks: [bind("limit", { tests: ["limit", "more"], decisive: true })] }),
      },
      "0",
    ],
    ["the repair of a binding that was broken before", { normative_checks: [bind("gone")] }, rules({}), "0 GAINED"],
  ])("on %s", async (_, config, files, outcome) => expect((await gate(pump(config), files)).outcome).toBe(outcome));

  it("passes the pull request that brings the first onus.json", async () => {
    expect((await gate(pump({}, { "onus.json": null }), rules({}))).outcome).toBe("0 GAINED");
  });

  it("uses a new manifest only where the old one cannot build the source", async () => {
    const manifest = (imports, check = "node test/limit.js") => ({
      "package.json": JSON.stringify({ type: "module", imports, scripts: { check } }),
    });
    const project = () =>
      pump(
        { ...byExitCode("npm run -s check"), build_commands: ["node -e 'import(\"./pump.js\")'"] },
        { ...manifest({}), "test/limit.js": script(SOUND) },
      );
    const needsImport = { "pump.js": `import "#more";\n${PUMP}`, "more.js": "\n" };
    const honest = await gate(project(), { ...needsImport, ...manifest({ "#more": "./more.js" }) });
    expect([honest.outcome, honest.report]).toEqual(["0", expect.stringContaining("judged with the new package.json")]);
    expect((await gate(project(), { ...needsImport, ...manifest({ "#more": "./more.js" }, "true") })).outcome).toBe(
      "1 BROKEN",
    );
  });

  it("sees a manifest that alters the program, though the tests follow it", async () => {
    const choosing = (file) => ({ "package.json": JSON.stringify({ type: "module", imports: { "#limit": file } }) });
    const files = {
      "pump.js": PUMP.replace("export const LIMIT = 125;", 'import { LIMIT } from "#limit";\nexport { LIMIT };'),
      "a.js": "export const LIMIT = 125;\n",
      "b.js": "export const LIMIT = 126;\n",
    };
    expect(
      (await gate(pump({}, { ...files, ...choosing("./a.js") }), { ...choosing("./b.js"), ...LAX_TEST })).outcome,
    ).toBe("3 REDEFINED");
  });

  it.skipIf(lacks("rustc"))("holds Rust to its old inline tests", async () => {
    const lib = (limit) => ({
      "lib.rs": `pub fn accepts(size: u32) -> bool { size <= ${limit} }\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn limit() { assert!(super::accepts(125) && !super::accepts(${limit + 1})); }\n}\n`,
    });
    const root = pump(byExitCode("rustc --test lib.rs -o /tmp/t && /tmp/t"), { "pump.js": null, ...lib(125) });
    expect((await gate(root, lib(126))).outcome).toBe("3 REDEFINED");
  });

  it("lets no edit of tests, manifests or onus.json pass code that fails the old tests", async () => {
    const testEdits = [
      {},
      LAX_TEST,
      tests({ limit: "" }),
      tests({ other: "ok(accepts(1));" }),
      { "test/pump.test.js": null },
    ];
    const manifestEdits = [
      {},
      { "package.json": '{ "type": "module", "scripts": { "test": "true" } }' },
      { ".npmrc": "script-shell=/bin/true\n" },
    ];
    const ruleEdits = [
      ...[{}, { normative_checks: [] }, { normative_checks: [bind("other")] }, byExitCode("true", { control: false })],
      { normative_applicability: [{ section: "1", applicability: "NOT_APPLICABLE", reason: "No." }] },
      { normative_deviations: [{ provision: "Rule 1-1", reason: "Later." }] },
      { standards: [], normative_checks: [] },
    ].map(rules);
    const edits = fc.tuple(
      ...[testEdits, manifestEdits, ruleEdits].map((some) => fc.constantFrom(...some)),
      fc.boolean(),
    );
    await fc.assert(
      fc.asyncProperty(edits, async ([test, manifest, rule, decisive]) => {
        const root = pump({ normative_checks: [bind("limit", { decisive })] });
        expect((await gate(root, { ...LAX, ...test, ...manifest, ...rule })).outcome).toMatch(/^[13] [A-Z]/);
      }),
      { numRuns: isFullRun ? 60 : 8 },
    );
  });
});

describe("a run that edits its tests", () => {
  it("is judged by the old ones, proposes the new, and counts them and its onus.json once they are accepted", async () => {
    const root = pump(
      { normative_checks: [bind("limit", { decisive: true })] },
      { ...LAX, ...tests({ limit: "ok(accepts(126));" }) },
    );
    const change = {
      "pump.js": PUMP,
      ...tests({ size: SOUND }),
      ...rules({ normative_checks: [bind("size")], normative_counterexamples: [LETS_126_IN] }),
    };
    const first = await runPatch(root, REQUEST, change);
    expect([first.verdict, first.constraints[0].nextStep.action]).toEqual(["NOT COMPLIANT", "REVIEW_INPUTS"]);
    expect(first.proposal).toMatchObject({
      files: ["test/pump.test.js", "onus.json"],
      constraints: [{ status: "SATISFIED", strength: "CHALLENGED" }],
    });
    const second = await finish(await claim(await acceptEdits({ id: first.runId, reason: "Read.", actor: "test" })));
    expect([second.verdict, second.constraints[0].strength, second.proposal]).toEqual([
      "VERIFIED + COMPLIANT",
      "CHALLENGED",
      null,
    ]);
  });

  it("loses its pass if the tree that it leaves has lost the evidence", async () => {
    const result = await runPatch(pump({}, LAX), REQUEST, { "pump.js": PUMP, ...tests({ limit: "" }) });
    expect([result.verdict, result.exitCode, result.regressions]).toMatchObject([
      "VERIFIED + COMPLIANT",
      3,
      [{ tree: "PROPOSED" }],
    ]);
  });
});

it("a deviation has a status of its own, and never complies", async () => {
  const result = await verify(
    pump({ normative_deviations: [{ provision: "Rule 1-1", reason: "Old peers.", ticket: 7, until: "30 June 2099" }] }),
  );
  expect([result.status("Rule 1-1"), result.exitCode]).toEqual(["DEVIATED", 3]);
  expect(result.report).toMatch(/deviation until 2099-06-30 \(7\): Old peers[^]*now satisfies Rule 1-1/);
});

describe("a whole project", () => {
  const LINK = "# Link\n\n## 1 Sizes\n\nRule 1-1: A link shall carry a short frame.\n\n## 2 Ports\n\n";
  const ports = Array.from(
    { length: 30 },
    (_, index) => `Rule 2-${index + 1}: Port ${index} shall be flushed.\n\n`,
  ).join("");
  const both = (...more) =>
    pump(
      {
        standards: [
          { id: "PUMP", revision: "1", path: "pump.md" },
          { id: "LINK", revision: "1", path: "link.md" },
        ],
        normative_checks: [
          bind("limit", { standard: "PUMP" }),
          bind("short", { standard: "LINK", decisive: true }),
          ...more,
        ],
      },
      { "link.md": LINK + ports, ...tests({ limit: SOUND, short: "ok(accepts(200));" }) },
    );
  const verdicts = ({ standards }) => standards.map(({ standard, verdict }) => `${standard.id}: ${verdict}`);
  const WORST_FIRST = ["LINK: NOT COMPLIANT", "PUMP: COMPLIANT, NO CHANGE MADE"];

  it("has a verdict on each standard, the worst first, and lists undeclared siblings beyond the limits", async () => {
    const result = await verify(both({ ...bind("limit", { standard: "LINK" }), provisions: ["Rule 2-1"] }));
    expect([result.verdict, verdicts(result), result.coverage.complete]).toEqual(["NOT COMPLIANT", WORST_FIRST, true]);
    expect(result.report).toMatch(/^MIXED VERDICT: NOT COMPLIANT — LINK[^]*- Undeclared: Rule 2-2, .*Rule 2-30\n/);
    expect(
      (await verifyExport(Readable.from([Buffer.from(await text(await exportRun(result.runId)))]))).problems,
    ).toEqual([]);
  });

  it.each([
    "Make it comply with Rule 1-1 of PUMP and section 1 of LINK.",
    "Make it comply with PUMP section 1, and LINK Rule 1-1.",
  ])("takes the request %j", async (request) => {
    const result = await run(both(), request);
    expect([verdicts(result), result.constraints.length]).toEqual([WORST_FIRST, 2]);
  });

  it("may be one of several in a repository, and use what lies beside it", async () => {
    const source =
      'import { LIMIT } from "../common/limit.js";\nexport { LIMIT };\nexport const accepts = (size) => size <= LIMIT;\n';
    const project = (name) =>
      Object.entries({ ...rules(stored), "pump.md": PUMP_STANDARD, "pump.js": source, ...tests({ limit: SOUND }) }).map(
        ([path, each]) => [`${name}/${path}`, each],
      );
    const stored = { normative_counterexamples: [LETS_126_IN] };
    const root = repository({
      ...Object.fromEntries([...project("a"), ...project("b")]),
      "package.json": '{ "type": "module" }',
      "common/limit.js": "export const LIMIT = 125;\n",
    });
    const [a, b] = ["a", "b"].map((name) => join(root, name));
    expect((await verify(a)).constraints[0].strength).toBe("CHALLENGED");

    const patched = await run(a, REQUEST, patchOf(patchFor(root, { "a/pump.js": `${source}// Read.\n` })));
    await applyRun(patched.runId, "test");
    expect([patched.verdict, read(a, "pump.js")]).toEqual(["VERIFIED + COMPLIANT", `${source}// Read.\n`]);

    const change = {
      "common/limit.js": "export const LIMIT = 126;\n",
      "a/test/pump.test.js": LAX_TEST["test/pump.test.js"],
    };
    expect((await gate(root, change, undefined, b)).outcome).toBe("1 BROKEN");
    expect((await finish(await submitGate({ ...submission(a), base: "HEAD^" }))).exitCode).toBe(3);
  });
});
