import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { runSummary } from "@/server/runs/read-runs";
import { BIN, onus } from "../support/cli";
import { TESTS, unbound } from "../support/demonstration";
import { lacksSandbox } from "../support/machine";
import { frameProject, GOOD_HEADER, HEADER_REQUEST } from "../support/project";
import { byExitCode, LETS_126_IN, NODE_SUITE, pump, script, SOUND, testFile } from "../support/pump";
import { newFolder, patchFor, read, repository, write } from "../support/repository";

async function connect(root: string, env: object = {}) {
  const client = new Client({ name: "test", version: "1" });
  const args = [BIN, "mcp", "--project", root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ...process.env, ...env } }));
  onTestFinished(() => client.close());
  const use = async (name: string, input: object = {}, options?: object) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, options);
    const [{ text }] = content;
    return isError ? { error: text } : name === "read_section" ? text : JSON.parse(text);
  };
  return { client, use };
}

const withSettings = (root: string, more: object) =>
  write(root, { "onus.json": JSON.stringify({ ...JSON.parse(read(root, "onus.json")), ...more }) });

it("searches, reads and judges whatever the agent does to onus.json, and offers no way to accept", async () => {
  const root = frameProject();
  const { client, use } = await connect(root);
  expect((await client.listTools()).tools.map(({ name }) => name).join()).not.toMatch(/accept|apply|approve/);
  expect(client.getInstructions()).toContain("submit_proposal");
  const patch = patchFor(root, { "header.js": GOOD_HEADER });
  expect((await use("get_verdict", { request: HEADER_REQUEST, patch })).verdict).toBe("VERIFIED + COMPLIANT");

  write(root, { "onus.json": "{ broken" });
  expect((await use("standard_search", { query: "section 4" }))[0].label).toBe("Rule 4-1");
  expect((await use("get_packet", { request: HEADER_REQUEST })).packet).toContain("exactly three entries");
  expect(await use("read_section", { section: "§6" })).toContain("An unknown option should be skipped.");
  expect((await use("read_section", { section: "99" })).error).toContain('no section "99" in FRAME 1');
  expect(await use("list_provisions", { section: "7", offset: 10, limit: 5 })).toMatchObject({
    ...{ total: 18, nextOffset: 15 },
    provisions: { 0: { label: "Rule 7-11", status: "UNDECLARED", lacks: "a test" }, length: 5 },
  });
  expect((await use("get_verdict", { request: HEADER_REQUEST })).verdict).toBe("NOT COMPLIANT");
  expect((await use("submit_proposal")).error).toContain("Mend or undo your edit of onus.json");
});

it("gives a long section in pages that lose nothing", async () => {
  const vectors = Array.from({ length: 900 }, (_, at) => `vector ${at}: 0x81 0x05`);
  const { use } = await connect(
    repository({
      "onus.json": JSON.stringify({ standards: [{ id: "VECTORS", revision: "1", path: "v.md" }] }),
      "v.md": `# V\n\n## 1 Frames\n\nA sender MUST mask each frame.\n\n### 1.1 Vectors\n\n\`\`\`\n${vectors.join("\n")}\n\`\`\`\n`,
    }),
  );
  const first = await use("read_section", { section: "1" });
  expect(first).toContain("{Requirement 1-1} A sender MUST mask");
  const second = await use("read_section", { section: "1", offset: Number(/nextOffset (\d+)/.exec(first)[1]) });
  expect((first + second).match(/^vector .*/gm)).toEqual(vectors);
});

it("takes an agent from an unbound project to a proposal that a person accepts, and then on", async () => {
  const root = unbound();
  const { use } = await connect(root);
  const { provision, ...edit } = LETS_126_IN;
  const tests = { other: "ok(accepts(1));", limit: SOUND, empty: "", logs: "ok(accepts.log);" };
  write(root, { [TESTS]: testFile(tests) });
  const names = Object.fromEntries(
    (await use("list_tests", { provision })).tests.map(({ name }) => [name.split(" ").at(-1), name]),
  );
  expect((await use("try_binding", { provision, tests: [names.empty] })).status).toBe("NOT_DEMONSTRATED");
  const challenge = (test: string) => use("try_counterexample", { provision, tests: [test], counterexamples: [edit] });
  expect((await challenge(names.other)).counterexamples).toMatchObject([{ outcome: "SURVIVED" }]);
  expect((await challenge(names.limit)).counterexamples).toMatchObject([{ outcome: "CAUGHT" }]);

  const before = read(root, "onus.json");
  await use("submit_proposal", { provisions: [{ provision, tests: [names.limit], counterexamples: [edit] }] });
  const proposal = await use("submit_proposal", { provisions: [{ provision: "Rule 2-1", tests: [names.logs] }] });
  expect(proposal).toMatchObject({
    suspectedViolations: [{ label: "Rule 2-1" }],
    provisions: [{ label: provision, strength: "CHALLENGED" }],
  });
  expect(read(root, "onus.json")).toBe(before);
  expect((await use("list_provisions")).provisions[0]).toMatchObject({ status: "UNDECLARED", proposed: "CHALLENGED" });

  const accepted = await onus(["accept", proposal.runId, "--reject", "Rule 2-1", "--reason", "Read it.", "--apply"]);
  expect(accepted).toMatchObject({ exitCode: 0 });
  expect(read(root, TESTS)).not.toContain("accepts.log");
  expect((await use("list_provisions", { all: true })).provisions).toMatchObject([
    { label: provision, status: "SATISFIED", strength: "CHALLENGED" },
    { label: "Rule 2-1", lacks: "a test" },
  ]);
  expect(
    await use("submit_proposal", { provisions: [{ provision: "Rule 2-1", not_applicable: "It has no log." }] }),
  ).toMatchObject({
    ...{ provisions: [], notApplicable: ["Rule 2-1"], files: ["onus.json"] },
  });
});

it.skipIf(lacksSandbox())("runs a suite that the agent adds in the sandbox that the project had", async () => {
  const outside = write(newFolder(), { "vectors.txt": "" });
  const isHidden = `ok(!(await import("node:fs")).existsSync("${outside}/vectors.txt"));`;
  const root = pump({ suites: undefined, normative_checks: [] }, { [TESTS]: testFile({ limit: SOUND + isHidden }) });
  const { use } = await connect(root, { ONUS_SANDBOX_ALLOW: outside });
  withSettings(root, { suites: { tests: NODE_SUITE }, sandbox: { readable: [outside] } });
  const [{ name, result }] = (await use("list_tests")).tests;
  expect(result).toBe("passed");
  const claim = { provision: "Rule 1-1", tests: [name] };
  expect((await use("try_binding", claim)).strength).toBe("TESTED");
  expect((await use("submit_proposal", { provisions: [claim] })).provisions).toMatchObject([{ strength: "TESTED" }]);
  // The same settings do show the folder, once they are the project's own.
  const restarted = await connect(root, { ONUS_SANDBOX_ALLOW: outside });
  expect((await restarted.use("try_binding", claim)).notPassing).toHaveLength(1);
});

it("gets a slow verdict to a client that heeds progress, one that asks again, and one that times out", async () => {
  const root = pump(byExitCode("sleep 3; node test/limit.js", { control: false }), { "test/limit.js": script(SOUND) });
  const { client, use } = await connect(root);
  const verdict = "COMPLIANT, NO CHANGE MADE";
  const onprogress = vi.fn();
  const heeding = use("get_verdict", { standard: "PUMP" }, { onprogress, resetTimeoutOnProgress: true });
  await expect(use("get_verdict", {}, { timeout: 1500 })).rejects.toThrow("timed out");
  const { id, state } = await use("get_verdict", { wait_seconds: 0 });
  expect(await use("get_result", { id, wait_seconds: 60 })).toMatchObject({ verdict });
  expect([state, (await heeding).verdict]).toEqual(["RUNNING", verdict]);
  expect(onprogress.mock.calls.length).toBeGreaterThan(2);

  const begin = async () => {
    let running = await use("get_verdict", { wait_seconds: 0 });
    while (!running.runId) running = await use("get_result", { wait_seconds: 0 });
    return running.runId;
  };
  const cancelled = await begin();
  expect(await use("get_result", { id: cancelled, cancel: true, wait_seconds: 60 })).toEqual({
    error: "It was cancelled.",
  });
  const abandoned = await begin();
  await client.close();
  await vi.waitFor(async () => expect((await runSummary(abandoned)).state).toBe("INTERRUPTED"), 10_000);
});
