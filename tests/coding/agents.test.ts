import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { homeFolder } from "@/server/platform/folders";
import { repeatRun } from "@/server/runs/act-on-run";
import { onus } from "../support/cli";
import { useModel } from "../support/model";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  HEADER_REQUEST,
  run,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { newFolder, read, write } from "../support/repository";

/** An agent that writes the next of `versions` at each call, and keeps what it was told. */
function agent(file: string, versions: string[]) {
  const folder = write(newFolder(), {
    "briefs.json": "[]",
    "agent.cjs": `const fs = require("fs"), log = __dirname + "/briefs.json", briefs = require(log);
      fs.writeFileSync(${JSON.stringify(file)}, ${JSON.stringify(versions)}[briefs.length]);
      fs.writeFileSync(log, JSON.stringify([...briefs, fs.readFileSync(0, "utf8")]));
      console.error("working"); console.log("It meets the standard.");`,
  });
  const briefs = () => JSON.parse(read(folder, "briefs.json"));
  return { change: { kind: "command", command: `node ${folder}/agent.cjs` } as const, briefs };
}

describe("an external agent", () => {
  it("gets the packet and one repair, and what the checks left behind is not its change", async () => {
    const { change, briefs } = agent("sum.js", [WRONG_SUM, GOOD_SUM]);
    const root = frameProject({ normative_checks: [sumCheck()], test_commands: ["touch litter"] });
    const result = await run(root, CHECKSUM_REQUEST, change);
    expect(result).toMatchObject({ verdict: "VERIFIED + COMPLIANT", repaired: true, changedFiles: ["sum.js"] });
    expect(result.answer).not.toMatch(/working|not established/);
    expect(briefs()).toEqual([expect.stringContaining("sum of the payload"), expect.stringContaining("Contradiction")]);
    expect(briefs()[0]).not.toContain("version field");
    await expect(repeatRun(result.runId, "test")).rejects.toThrow("only from there");
  });

  it("keeps the violation when its repair changes nothing", async () => {
    const { change } = agent("sum.js", [WRONG_SUM, WRONG_SUM]);
    const result = await run(frameProject({ normative_checks: [sumCheck()] }), CHECKSUM_REQUEST, change);
    expect(result).toMatchObject({ verdict: "NOT COMPLIANT", repaired: true });
    expect(result.record.epochs.flatMap(({ checks }) => checks)).toHaveLength(1);
  });

  it.each([
    ["a failure that is not decisive", { normative_checks: [sumCheck({ evidence: undefined })] }],
    ["a conflict", { normative_checks: [sumCheck(), sumCheck({ id: "other", command: "true", control: false })] }],
    ["a failed validation", { test_commands: ["false"] }],
    ["a regression outside the packet", { normative_symbols: [{ provision: "Rule 2.1-1", symbol: "version" }] }],
  ])("gets no repair for %s", async (_, config) => {
    const { change, briefs } = agent("sum.js", [WRONG_SUM, GOOD_SUM]);
    expect(await run(frameProject(config), CHECKSUM_REQUEST, change)).toMatchObject({
      state: "FINISHED",
      repaired: false,
    });
    expect(briefs()).toHaveLength(1);
  });

  it("is reported when it does not start", async () => {
    const { exitCode, stderr } = await onus([
      "run",
      HEADER_REQUEST,
      "--project",
      frameProject(),
      "--agent",
      "no-such-agent",
    ]);
    expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining("the agent was not found") });
  });

  it("is picked by name in the browser, which can neither see nor supply a command", async () => {
    const { change } = agent("header.js", [GOOD_HEADER]);
    write(homeFolder(), { "config.json": `\uFEFF{ "agents": { "helper": ${JSON.stringify(change.command)}, } }` });
    const root = frameProject();
    const api = appRouter.createCaller({ actor: "test", role: "admin" });
    const order = { projectId: (await api.projects.add({ path: root })).id, request: HEADER_REQUEST };
    expect((await api.settings.get()).agents.names).toEqual(["helper"]);
    expect(JSON.stringify(await api.settings.get())).not.toContain("agent.cjs");
    for (const given of [change, { kind: "agent", name: "helper", command: "true" }, { kind: "agent", name: "true" }])
      await expect(api.runs.start({ ...order, change: given })).rejects.toThrow();
    const { stdout } = await onus(["run", HEADER_REQUEST, "--project", root, "--agent", "helper", "--json"]);
    expect(JSON.parse(stdout).verdict).toBe("VERIFIED + COMPLIANT");
  });
});

it("refuses the built-in core without a sandbox, unless the operator opts out, and marks other runs", async () => {
  await useModel({ coding: ["Nothing to do."] });
  const PATH = newFolder();
  for (const name of ["git", "bash"]) {
    const places = process.env.PATH!.split(":").map((folder) => join(folder, name));
    symlinkSync(places.find(existsSync)!, join(PATH, name));
  }
  const root = frameProject({ normative_checks: [sumCheck({ command: "true", control: false })] });
  const core = ["run", "Rename the lanes variable.", "--project", root];
  expect(await onus(core, { PATH })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("needs a sandbox") });
  expect(await onus(core, { PATH, ONUS_SANDBOX: "off" })).toMatchObject({ exitCode: 0 });
  expect(await onus(["verify", "--project", root], { PATH })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("commands ran unsandboxed"),
  });
});
