import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { beforeAll, describe, expect, it } from "vitest";
import { parsePublicKey } from "@/server/audit/proof/signature";
import { verifyExport } from "@/server/audit/proof/verify";
import { verifyStatement } from "@/server/audit/reports/statement/verify";
import { layOutBoard } from "@/server/boards/engine/lay-out";
import { readMission } from "@/server/boards/engine/mission";
import { ownSnapshot, readRun } from "@/server/boards/engine/snapshot";
import { configuredTarget, connection } from "@/server/platform/db/client";
import { copyDatabase } from "@/server/platform/db/copy/copy";
import { sqliteClient } from "@/server/platform/db/sqlite";
import { parseConfig } from "@/server/projects/config/parse-config";
import { listProjects } from "@/server/projects/projects";
import { loadDraft } from "@/server/runs/demonstrate/workbench";
import { queueOf } from "@/server/runs/proposals/read-proposal";
import { runDetail } from "@/server/runs/read-runs";
import { standingsOf } from "@/server/runs/standing/standing";
import { readCorrectionsFile } from "@/server/standards/corrections/file";
import { storedFacts } from "../stored/facts";
import { newDatabase } from "../support/postgres";
import { newFolder, read, repository, write } from "../support/repository";
import { countRuns, expectEndedOnce, patiently, startWorker } from "../support/workers";

const FOLDERS = globSync("tests/stored/*/facts.json").map((file) => join(file, ".."));

it("has a fixture of each format", () =>
  expect(FOLDERS.toSorted()).toEqual([1, 2, 3, 4, 5].map((format) => `tests/stored/${format}`)));

describe.each(FOLDERS)("what was stored in %s", (folder) => {
  const facts = JSON.parse(read(folder, "facts.json"));

  beforeAll(async () => {
    process.env.ONUS_HOME = newFolder();
    const file = join(process.env.ONUS_HOME, "onus.db");
    writeFileSync(file, gunzipSync(readFileSync(join(folder, "onus.db.gz"))));
    if (process.env.DATABASE_URL) {
      process.env.DATABASE_URL = await newDatabase();
      await copyDatabase({ from: { kind: "sqlite", file }, to: configuredTarget() });
    }
    return async () => {
      await (await connection()).client.$disconnect();
      delete globalThis.onusDatabase;
    };
  });

  it("opens as a database, whole, and each verdict replays", async () => {
    expect(await storedFacts()).toMatchObject(facts);
    for (const { id, state } of facts.runs) if (state === "FINISHED") await expectEndedOnce(id);
  });

  it("has the proposal and the draft of each demonstration", async () => {
    const runs = await Promise.all(facts.runs.map(({ id }) => runDetail(id)));
    const demonstrations = runs.filter(({ plan }) => plan.kind === "demonstrate");
    expect(demonstrations).toHaveLength(Number(folder >= "tests/stored/4"));
    for (const { id, record } of demonstrations) {
      expect((await queueOf(id)).items.flatMap(({ provisions }) => provisions)).toHaveLength(2);
      expect((await loadDraft(record.demonstration!.digest)).cases).toHaveLength(2);
    }
  });

  it("gives its projects a standing, from their past runs", async () => {
    const standings = await Promise.all(
      (await listProjects()).map(({ id }) => standingsOf(id, { fault: "Not here." })),
    );
    const entries = standings.flat().flatMap(({ latest }) => latest);
    expect(entries.length).toBeGreaterThan(0);
    for (const { runId, findings } of entries) {
      const { constraints } = facts.runs.find(({ id }) => id === runId);
      for (const { label, status } of findings.filter(({ isRegression }) => !isRegression))
        expect(constraints).toContain(`${label} ${status}`);
    }
  });

  it("hands its queued runs to a worker", async () => {
    const queued = facts.runs.filter(({ state }) => state === "QUEUED");
    expect(await countRuns("QUEUED")).toBe(queued.length);
    startWorker();
    await patiently(() => countRuns("QUEUED", "RUNNING")).toBe(0);
    for (const { id } of queued) await expectEndedOnce(id);
  });

  it("verifies as an export, under the key of its day", async () => {
    const trustedKey = parsePublicKey(read(folder, "onus.pub"), "onus.pub");
    expect(await verifyExport(createReadStream(join(folder, "export.jsonl")), { trustedKey })).toMatchObject({
      valid: true,
      verdict: "VERIFIED + COMPLIANT",
      signer: { trusted: true },
    });
  });

  it("is read as onus.json, and as a run snapshot", async () => {
    const source = read(folder, "onus.json");
    expect(parseConfig(source)).toMatchObject(JSON.parse(source));
    const layout = { topology: "single_branch", slug: "stored", packages: [], issuedStep: "review" } as const;
    const { root } = await layOutBoard(repository({ "a.txt": "a" }), layout);
    write(root, { [ownSnapshot("stored")]: read(folder, "snapshot.json") });
    expect(readRun(readMission(root, "stored"))).toMatchObject({ issuedStep: "accept", completedSteps: ["review"] });
  });
});

it("interrupts a run that was running when the first format was stored", async () => {
  const ONUS_HOME = newFolder();
  const file = join(ONUS_HOME, "onus.db");
  writeFileSync(file, gunzipSync(readFileSync("tests/stored/1/onus.db.gz")));
  const client = sqliteClient(file);
  const { rows } = await client.execute(
    `UPDATE Run SET state = 'RUNNING', owner = 'elsewhere 1 a', heartbeatAt = '2020-01-01T00:00:00.000+00:00'
     WHERE state = 'QUEUED' RETURNING id`,
  );
  startWorker({ ONUS_HOME, DATABASE_URL: "" });
  const stateNow = async () => (await client.execute("SELECT state FROM Run WHERE id = ?", [rows[0].id])).rows[0].state;
  await patiently(stateNow).toBe("INTERRUPTED");
  client.close();
});

it("opens a stored onus.json that has counterexamples and deviations", () => {
  expect(parseConfig(read("tests/stored/3", "onus.trials.json"))).toMatchObject({
    normative_counterexamples: [{ find: "next + 1" }],
    normative_deviations: [{ ticket: "TIDE-7", until: "2099-12-31" }],
  });
});

it("opens stored settings with annotations, and corrections that take a provision back", async () => {
  expect(parseConfig(read("tests/stored/4", "onus.demonstrated.json")).suites).toMatchObject({
    tests: { annotations: true },
  });
  const { standards } = await readCorrectionsFile(resolve("tests/stored/4"));
  expect(standards).toMatchObject([{ id: "DUO", corrections: [{ action: "restore" }] }]);
});

it("verifies a stored conformance statement, under the key of its day", async () => {
  const key = parsePublicKey(read("tests/stored/5", "onus.pub"), "onus.pub");
  const verified = await verifyStatement("tests/stored/5/statement.zip", key);
  expect(verified).toMatchObject({ valid: true, signer: { trusted: true } });
});
