import { existsSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { cancelRun } from "@/server/runs/act-on-run";
import { resumeDemonstration, submitDemonstration } from "@/server/runs/demonstrate/submit";
import { runDiff } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import { agentMaking, binds, demonstrate, summarised, TESTS, unbound } from "../support/demonstration";
import { lacksSandbox } from "../support/machine";
import { useModel } from "../support/model";
import { call, writes } from "../support/model-server";
import { finish, submission } from "../support/project";
import { LETS_126_IN, PUMP, settings, SOUND, testFile } from "../support/pump";
import { git, newFolder, read, write } from "../support/repository";

const WEAK = "ok(accepts(125) && !accepts(999));";
const writesTest = (body: string) => ({ files: { [TESTS]: testFile({ limit: body }) }, entries: binds("limit") });
const challenges = (...edits: object[]) => ({ entries: { normative_counterexamples: edits } });
const SECTION = { section: "1" };

describe("a demonstration by an external agent", () => {
  it("hides the tests from the challenger, and gives the author one try at a survivor", async () => {
    const { coder, turns } = agentMaking(writesTest(WEAK), challenges(LETS_126_IN), writesTest(SOUND));
    const inline = `${PUMP}if (import.meta.vitest) {\n  import.meta.vitest.it("inside", () => {});\n}\n`;
    const root = unbound({}, { "pump.js": inline, "test/conftest.py": "" });
    const result = await demonstrate(root, { coder, ...SECTION });
    expect(result.proposed("Rule 1-1")).toMatchObject({ status: "SATISFIED", strength: "CHALLENGED" });
    expect([result.exitCode, result.status("Rule 1-1"), git(root, "status", "--porcelain")]).toEqual([
      3,
      "NOT_DEMONSTRATED",
      "",
    ]);
    expect(result.report).toMatch(/^PROPOSAL on 1 open requirement: 1 challenged\./);

    const [author, challenger, mending] = turns();
    expect(turns()).toHaveLength(3);
    for (const { brief } of [author, challenger]) expect(brief).toMatch(/more than 125 bytes[^]*without their header/);
    expect(Object.keys(challenger.files).sort()).toEqual(["onus.json", "package.json", "pump.js", "pump.md"]);
    expect(challenger.files["pump.js"]).toBe(PUMP);
    expect(JSON.stringify(challenger)).not.toMatch(/999|"limit|junit/);
    expect(mending.brief).toContain("+  return size <= LIMIT + 1;");

    const file = `${newFolder()}/trail.jsonl`;
    await onus(["audit", "export", result.runId, "--out", file]);
    expect((await onus(["audit", "verify", file])).exitCode).toBe(0);
  });

  it("takes from each turn only what its role may give", async () => {
    const easy = { ...LETS_126_IN, replace: "false" };
    const { coder, turns } = agentMaking(
      {
        files: { [TESTS]: testFile({ limit: WEAK }), "pump.js": `${PUMP}// mine\n` },
        entries: {
          normative_checks: [{ ...binds("limit").normative_checks[0], control: false }],
          normative_counterexamples: [easy],
          normative_applicability: [{ provision: "Rule 2-1", applicability: "NOT_APPLICABLE", reason: "not asked" }],
          sandbox: { network: true },
        },
      },
      { entries: { normative_counterexamples: [LETS_126_IN], test_commands: ["false"] }, files: { "pump.js": "" } },
      challenges(),
    );
    const result = await demonstrate(unbound(), { coder, ...SECTION });
    expect(result.changedFiles).toEqual(["onus.json", TESTS]);
    expect([result.attained, turns().length]).toEqual([{ "Rule 1-1": "WEAK" }, 3]);
    expect(result.proposed("Rule 1-1")?.status).toBe("NOT_DEMONSTRATED");
    expect(turns()[2].brief).toContain("edits to pump.js were discarded");
    const diff = (await runDiff(result.runId)).toString();
    expect(diff).toContain("LIMIT + 1");
    expect(diff).not.toMatch(/control|"false"|not asked|network/);
  });

  it("puts a failing test first, never sends it back, and proposes what does not apply", async () => {
    const waiver = { provision: "Rule 2-1", applicability: "not applicable", reason: "it has no log" };
    const author = { ...writesTest(SOUND), entries: { ...binds("limit"), normative_applicability: [waiver] } };
    const { coder, turns } = agentMaking(author, challenges(LETS_126_IN));
    const result = await demonstrate(unbound({}, { "pump.js": PUMP.replace("125", "126") }), { coder });
    expect(result.attained).toEqual({ "Rule 1-1": "SUSPECTED", "Rule 2-1": "NOT_APPLICABLE" });
    expect(result.report.split("\n")[1]).toBe("SUSPECTED VIOLATION:");
    expect([result.verdict, result.exitCode, turns().length]).toEqual(["COMPLIANCE NOT DEMONSTRATED", 3, 2]);
    expect(result.proposed("Rule 1-1")?.status).toBe("VIOLATED");
    expect(turns()[1].brief).not.toContain("Rule 2-1");
  });

  it("only challenges a test that is bound, has unusable counterexamples rewritten, and leaves the rest alone", async () => {
    const stale = { ...LETS_126_IN, find: "size < LIMIT" };
    const { coder, turns } = agentMaking(challenges(stale), challenges(LETS_126_IN));
    const bound = [binds("limit"), { [TESTS]: testFile({ limit: SOUND }) }] as const;
    const result = await demonstrate(unbound(...bound), { coder, ...SECTION });
    expect([result.attained, result.changedFiles]).toEqual([{ "Rule 1-1": "CHALLENGED" }, ["onus.json"]]);
    expect(turns().map(({ brief }) => brief.split("\n")[0])).toEqual(["Role: challenger", "Role: challenger"]);
    expect(turns()[1].brief).toContain('its "find" does not occur');

    const done = unbound({ ...bound[0], normative_counterexamples: [LETS_126_IN] }, bound[1]);
    const again = await demonstrate(done, { coder, ...SECTION });
    expect([again.proposal, again.exitCode, turns().length]).toEqual([null, 0, 2]);
    expect(again.report).toMatch(/^NOTHING TO DEMONSTRATE/);
  });

  it("has unreadable settings mended, and withdraws tests that never load", async () => {
    const broken = { [TESTS]: "this is no test (" };
    const mended = settings({ standards: [{ id: "DUO", revision: "1", path: "pump.md" }] });
    const { coder, turns } = agentMaking(
      { files: { ...broken, "onus.json": "{ oops" } },
      { files: { "onus.json": mended } },
    );
    const result = await demonstrate(unbound(), { coder, ...SECTION });
    expect(turns()[1].brief).toMatch(/cannot be read\. Mend this: .*line 1/);
    expect([result.attained, result.changedFiles]).toEqual([{ "Rule 1-1": "UNBOUND" }, []]);
    expect(result.report).toContain("its tests were withdrawn");
  });

  it("keeps the work of a cancelled turn, and resumes it under other settings", async () => {
    const { coder, turns, folder } = agentMaking(
      { ...writesTest(SOUND), then: 'fs.writeFileSync(__dirname + "/ready", ""); setTimeout(() => {}, 60000)' },
      {},
      challenges(LETS_126_IN),
    );
    const root = unbound();
    const id = await submitDemonstration({ ...submission(root), coder, ...SECTION });
    const cancelled = finish(id);
    await vi.waitUntil(() => existsSync(`${folder}/ready`), { timeout: 60_000 });
    await cancelRun(id, "test");
    expect((await cancelled).state).toBe("CANCELLED");

    write(root, {
      "onus.json": `// ours\r\n${JSON.stringify(JSON.parse(read(root, "onus.json")), null, "\t").replaceAll("\n", "\r\n")}`,
    });
    const resumed = summarised(await finish(await resumeDemonstration(id, submission(root))));
    expect(resumed.attained).toEqual({ "Rule 1-1": "CHALLENGED" });
    expect(turns()[1].files[TESTS]).toContain(SOUND);
    expect((await runDiff(resumed.runId)).toString()).not.toMatch(/^-\/\/ ours/m);
  });
});

describe("onus demonstrate", () => {
  it("proposes nothing twice when it is resumed after its entries were taken", async () => {
    const { coder } = agentMaking({ entries: binds("limit") }, { then: "process.exit(1)" }, challenges(LETS_126_IN));
    const root = unbound({}, { [TESTS]: testFile({ limit: SOUND }) });
    const halted = await demonstrate(root, { coder, ...SECTION });
    expect(halted.report).toContain("STOPPED with 1 to go: the agent exited with 1");
    expect((await onus(["accept", halted.runId, "--only", "Rule 1-1", "--reason", "Read.", "--apply"])).exitCode).toBe(
      0,
    );
    const { proposal, runId } = JSON.parse((await onus(["demonstrate", "--resume", halted.runId, "--json"])).stdout);
    expect(proposal.constraints).toMatchObject([{ label: "Rule 1-1", strength: "CHALLENGED" }]);
    await onus(["accept", runId, "--reason", "Read.", "--apply"]);
    expect(JSON.parse(read(root, "onus.json"))).toMatchObject({
      normative_checks: [{}],
      normative_counterexamples: [{}],
    });
  });

  it.each([
    [["--agent", "true", "--batch", "0"], "--batch must be a whole number above 0"],
    [["--agent", "true", "--tokens", "9"], "cannot count an external agent's tokens"],
    [["--agent", "true", "--section", "9"], "has no section 9"],
    [["--agent", "false"], "The coder did nothing"],
    [[], "needs a model"],
  ])("refuses %j", async (flags, message) => {
    const { exitCode, stderr } = await onus(["demonstrate", "--project", unbound(), ...flags]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe.skipIf(lacksSandbox())("a demonstration by the built-in coder", () => {
  const bindsLimit = call("bind_tests", { provision: "rule 1-1", tests: ["limit"] });
  const addsEdit = call("add_counterexample", { ...LETS_126_IN, note: "lets 126 in" });
  const writesLimit = (body: string) => writes(TESTS, testFile({ limit: body }));

  it("shows each turn its own part, and nothing else", async () => {
    const waives = call("propose_not_applicable", { provision: "Rule 2-1", reason: "it has no log" });
    const model = await useModel({
      author: [writesLimit(WEAK), bindsLimit, waives, "I wrote limit.", writesLimit(SOUND), "Mended."],
      challenger: [
        call("search_files", {}),
        call("read_file", { path: TESTS }),
        call("read_file", { path: "onus.json" }),
        call("add_counterexample", { ...LETS_126_IN, find: "LIMIT", note: "twice" }),
        addsEdit,
        "One clause.",
      ],
    });
    const result = await demonstrate(unbound({}, { "AGENTS.md": "Tests go beside their kin." }), {});
    expect(result.attained).toEqual({ "Rule 1-1": "CHALLENGED", "Rule 2-1": "NOT_APPLICABLE" });
    expect(new Set(model.sent.map(({ pass }) => pass))).toEqual(new Set(["author", "challenger"]));

    const [[first, , , , mending], challenger] = [model.of("author"), model.of("challenger").at(-1)!];
    expect(first.tools.slice(-3)).toEqual(["terminal", "bind_tests", "propose_not_applicable"]);
    for (const part of [
      "more than 125 bytes",
      "log each refusal",
      "without their header",
      "beside their kin",
      "node --test",
    ])
      expect(first.text).toContain(part);
    expect(challenger.tools).toEqual(["read_file", "search_files", "add_counterexample"]);
    expect(challenger.text).toMatch(/pump\.test\.js does not exist[^]*holds find more than once/);
    expect(challenger.text).not.toMatch(/999|I wrote|beside their kin|log each refusal|node --test|normative_checks/);
    expect(mending.text).toMatch(/still pass after this edit \(lets 126 in\)/);
    expect(mending.text).not.toMatch(/One clause|I wrote|log each refusal/);
  });

  it("stops at its budget of tokens with a proposal, and resumes without repeating a turn", async () => {
    const model = await useModel({
      author: [writesLimit(SOUND), bindsLimit, "Done."],
      challenger: [addsEdit, "Done."],
    });
    const root = unbound();
    const stopped = await demonstrate(root, { tokens: 300, ...SECTION });
    expect(stopped.report).toContain(`STOPPED with 1 to go: the budget of 300 tokens is spent`);
    expect([stopped.proposed("Rule 1-1")?.strength, model.sent.length]).toEqual(["TESTED", 3]);
    const resumed = summarised(await finish(await resumeDemonstration(stopped.runId, submission(root))));
    expect([resumed.proposed("Rule 1-1")?.strength, model.of("author").length]).toEqual(["CHALLENGED", 3]);
  });

  it("sends no licensed text to another machine without consent", async () => {
    await useModel({}, "openai-compatible", { ONUS_MODEL_URL: "https://model.invalid/v1" });
    await expect(demonstrate(unbound(), {})).rejects.toThrow(/DUO 1 is licensed/);
  });
});
