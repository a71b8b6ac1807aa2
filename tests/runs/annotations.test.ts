import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { takeStart } from "@/server/runs/gate/start-tree";
import { submitGate, submitVerify } from "@/server/runs/submit";
import { claim, finish, runPatch, submission, verify } from "../support/project";
import { judged, LETS_126_IN, NODE_SUITE, pump, PUMP, PUMP_STANDARD, settings, SOUND, testFile } from "../support/pump";
import { commit, repository, write } from "../support/repository";

const QUOTE = "A receiver shall refuse a frame that is too long.";
const REQUEST = "Make it comply with Rule 1-1.";
const mark = (type, quote = QUOTE) => `//= pump.md#limits\n//= type=${type}\n//# ${quote}\n`;
const annotated = (name, body = SOUND, quote = QUOTE) => ({
  "test/pump.test.js": testFile({ [name]: body }).replace(/^test\(/m, `${mark("test", quote)}test(`),
});
const PLAIN = { "test/pump.test.js": testFile({ limit: SOUND }) };
const EXCEPTED = { "pump.js": `${mark("exception").replace("//#", "//= reason=Not yet.\n//#")}${PUMP}` };
const LAX = PUMP.replace("125", "126");
const ON = { suites: { tests: { ...NODE_SUITE, annotations: true } }, normative_checks: [] };
const project = (files = {}, config = {}) => pump({ ...ON, ...config }, { ...annotated("limit"), ...files });
const accept = async ({ runId }) =>
  finish(await claim(await acceptEdits({ id: runId, reason: "Read.", actor: "test" })));
const proposed = ({ proposal }) => proposal.constraints.map(({ status }) => status);

describe("a test annotation", () => {
  it("binds its test, which faces the control and the counterexamples", async () => {
    const challenged = { normative_counterexamples: [LETS_126_IN] };
    expect((await judged(project(annotated("any name"), challenged))).standing).toBe("CHALLENGED");
    expect((await judged(project(annotated("empty", "")))).standing).toBe("NOT_DEMONSTRATED");
  });

  it("binds no namesake, where its own test does not run", async () => {
    const suites = { tests: { ...ON.suites.tests, command: `${NODE_SUITE.command} test/other.test.js` } };
    const { standing, report } = await judged(
      project({ "test/other.test.js": testFile({ limit: SOUND }) }, { suites }),
    );
    expect(standing).toBe("NOT_DEMONSTRATED");
    expect(report).toContain("cannot tell it from a namesake");
  });

  it("holds back the verdict where it binds nothing, which a citation does not", async () => {
    const wrong = (type) => ({ "more.js": mark(type, "A receiver shall take any frame.") });
    const [cited, tested] = [await verify(project(wrong("implementation"))), await verify(project(wrong("test")))];
    expect([cited.exitCode, tested.exitCode]).toEqual([0, 3]);
    for (const { report } of [cited, tested])
      expect(report).toContain("more.js:1 quotes words that PUMP 1 does not have");
  });
});

describe("a change to annotations", () => {
  it("binds nothing for itself until it is accepted", async () => {
    const run = await runPatch(project(PLAIN), REQUEST, annotated("limit"));
    expect([run.status("Rule 1-1"), ...proposed(run)]).toEqual(["NOT_DEMONSTRATED", "SATISFIED"]);
    expect((await accept(run)).exitCode).toBe(0);
  });

  it("waives nothing for itself, and its verdict is stale once it is applied", async () => {
    const run = await runPatch(project(), REQUEST, EXCEPTED);
    expect([run.status("Rule 1-1"), ...proposed(run), run.proposal.files]).toEqual([
      "SATISFIED",
      "DEVIATED",
      ["pump.js"],
    ]);
    expect(run.report).toContain("edits annotations in pump.js");
    const accepted = await accept(run);
    expect(accepted.status("Rule 1-1")).toBe("DEVIATED");
    await applyRun(accepted.runId, "test");
    const states = [run, accepted].map(async ({ runId }) => (await runFreshness(runId, "test")).state);
    expect(await Promise.all(states)).toEqual(["STALE", "CURRENT"]);
  });

  it("is none where it only moves them, or adds a citation", async () => {
    const root = project(EXCEPTED);
    const run = await runPatch(root, REQUEST, { "pump.js": `${mark("implementation")}\n${EXCEPTED["pump.js"]}` });
    expect(run.record.epochs.at(-1).restored).toBeNull();
    await applyRun(run.runId, "test");
    expect((await runFreshness(run.runId, "test")).state).toBe("CURRENT");
  });

  it("by an agent is judged by the annotations that it started with", async () => {
    const root = write(project(), EXCEPTED);
    const start = await takeStart(submission(root).project);
    write(root, { "pump.js": PUMP });
    const run = await finish(await submitVerify({ ...submission(root), start }));
    expect([run.status("Rule 1-1"), ...proposed(run)]).toEqual(["DEVIATED", "SATISFIED"]);
    expect((await accept(run)).status("Rule 1-1")).toBe("SATISFIED");
  });
});

describe("the gate, on annotations", () => {
  async function gate(root, files, folder = root) {
    commit(root, files);
    const { exitCode, record } = await finish(await submitGate({ ...submission(folder), base: "HEAD^" }));
    return [exitCode, ...record.gate.changes.map(({ effect }) => effect)].join(" ");
  }

  it.each([
    ["a rename", {}, annotated("renamed"), "0"],
    ["a new binding", PLAIN, annotated("limit"), "0 GAINED"],
    ["a lost binding", {}, PLAIN, "3 DROPPED"],
    ["a spoilt quotation", {}, annotated("limit", SOUND, "Something else."), "3 DROPPED"],
    ["a break that unbinds its test", {}, { ...PLAIN, "pump.js": LAX }, "1 BROKEN"],
    ["an exception in the source", {}, EXCEPTED, "3 WAIVED"],
    ["an exception that is withdrawn", EXCEPTED, { "pump.js": PUMP }, "0 GAINED"],
  ])("%s", async (_, before, after, outcome) => {
    expect(await gate(project(before), after)).toBe(outcome);
  });

  it("reads a project in a folder of its repository, and nothing outside that", async () => {
    const inner = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`lib/${path}`, text]));
    const own = {
      "onus.json": settings(ON),
      "pump.md": PUMP_STANDARD,
      "package.json": '{ "type": "module" }',
      "pump.js": PUMP,
    };
    const root = repository({ ...inner({ ...own, ...annotated("limit") }), ...EXCEPTED });
    expect(await gate(root, inner(EXCEPTED), join(root, "lib"))).toBe("3 WAIVED");
  });
});
