import { generateKeyPairSync, randomBytes } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { GENESIS, linkEvents, SITE_CHAIN } from "@/server/audit/chain";
import { verifyExport } from "@/server/audit/proof/verify";
import { appendEvents } from "@/server/audit/trail";
import { createBoardExample } from "@/server/examples/board-example";
import { saveArtifact } from "@/server/platform/db/artifacts";
import { openDatabase, transact } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { sha256 } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import { addJobOnce } from "@/server/platform/jobs/queue";
import { onus } from "../support/cli";
import { lacksPostgres, newDatabase } from "../support/postgres";
import { frameProject, GOOD_HEADER, HEADER_REQUEST, runPatch } from "../support/project";
import { git, newFolder, read, write } from "../support/repository";

const home = homeFolder();
const backup = join(newFolder(), "onus.tar.gz");
const project = { id: "p", name: 'Zoë\'s "☃"' };
const anEvent = { kind: "project.removed", project } as const;

async function json(args: string[], env = {}) {
  const { stdout, exitCode } = await onus([...args, "--json"], env);
  return { ...JSON.parse(stdout), exitCode };
}

/** Every row of every model, as Onus reads it, with the data folder's path left out. */
async function rowsOf({ ONUS_HOME, DATABASE_URL }: { ONUS_HOME: string; DATABASE_URL?: string }, folder = ONUS_HOME) {
  const { client } = await openDatabase(
    DATABASE_URL ? { kind: "postgres", url: DATABASE_URL } : { kind: "sqlite", file: join(ONUS_HOME, "onus.db") },
  );
  const shown = ([name, value]) =>
    value instanceof Uint8Array ? sha256(value) : name === "path" ? value.replace(folder, "") : value;
  const rows = {};
  for (const model of Object.keys(Prisma.ModelName)) {
    const found = await client[model[0].toLowerCase() + model.slice(1)].findMany();
    rows[model] = found.map((row) => JSON.stringify(Object.entries(row).map(shown))).sort();
  }
  await client.$disconnect();
  return rows;
}

let runId, original;
beforeAll(async () => {
  ({ runId } = await runPatch(frameProject(), HEADER_REQUEST, { "header.js": GOOD_HEADER }));
  await createBoardExample("test");
  write(home, { "config.json": "{}" });
  // More rows, and more bytes, than one batch takes.
  await transact(async (transaction) => {
    await appendEvents(transaction, SITE_CHAIN, "test", Array(1100).fill(anEvent));
    for (const size of [3e6, 2e6, 0]) await saveArtifact(transaction, randomBytes(size));
  });
  await addJobOnce("upload", { kind: "reading", file: randomBytes(3e6) });
  original = await rowsOf({ ONUS_HOME: home });
  expect(await json(["backup", backup])).toMatchObject({ exitCode: 0, warnings: [] });
});

describe("a backup", () => {
  it("is private, and never replaces a file", async () => {
    expect(statSync(backup).mode & 0o777).toBe(0o600);
    expect(readdirSync(join(backup, ".."))).toEqual(["onus.tar.gz"]);
    expect(await json(["backup", backup])).toMatchObject({ exitCode: 2, error: expect.stringContaining("exists") });
  });

  it("gives another data folder every row, the key and the examples", async () => {
    const env = { ONUS_HOME: newFolder() };
    expect(await json(["restore", backup], env)).toMatchObject({ exitCode: 0, runs: 1, trails: 2, broken: [] });
    expect(await rowsOf(env)).toEqual(original);
    for (const name of ["signing-key.pem", "config.json"]) expect(read(env.ONUS_HOME, name)).toBe(read(home, name));
    expect(statSync(join(env.ONUS_HOME, "signing-key.pem")).mode & 0o777).toBe(0o600);
    const worktrees = (folder) => git(join(folder, "examples/station-board"), "worktree", "list", "--porcelain");
    expect(worktrees(env.ONUS_HOME)).toBe(worktrees(home).replaceAll(home, env.ONUS_HOME));
  });

  it("is not restored over data, or over another key", async () => {
    expect(await json(["restore", backup])).toMatchObject({
      exitCode: 2,
      error: expect.stringContaining("already holds data"),
    });
    expect(await rowsOf({ ONUS_HOME: home })).toEqual(original);
    const env = { ONUS_HOME: newFolder() };
    const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    write(env.ONUS_HOME, { "signing-key.pem": key });
    expect((await json(["restore", backup], env)).error).toContain("another key");
    expect(read(env.ONUS_HOME, "signing-key.pem")).toBe(key);
    expect(Object.values(await rowsOf(env)).flat()).toEqual([]);
  });

  it.each([
    ["cut short", (bytes) => bytes.subarray(0, -5)],
    ["changed in one bit", (bytes) => bytes.fill(bytes[2e6] ^ 1, 2e6, 2e6 + 1)],
    ["something else", () => gzipSync("notes")],
  ])("is refused when it is %s", async (_, damage) => {
    const [file, ONUS_HOME] = [join(newFolder(), "damaged"), newFolder()];
    writeFileSync(file, damage(readFileSync(backup)));
    expect((await json(["restore", file], { ONUS_HOME })).error).toContain("damaged or is not a backup");
    expect(readdirSync(ONUS_HOME)).toEqual([]);
  });
});

describe.skipIf(lacksPostgres)("PostgreSQL", () => {
  it("takes a backup's rows, and gives them back", async () => {
    const env = { ONUS_HOME: write(newFolder(), { "config.json": "{ }" }), DATABASE_URL: await newDatabase() };
    expect(await json(["restore", backup], env)).toMatchObject({
      exitCode: 0,
      warnings: [expect.stringContaining("config.json")],
    });
    expect(read(env.ONUS_HOME, "config.json")).toBe("{ }");
    expect(await rowsOf(env)).toEqual(original);
    const [file, embedded] = [join(newFolder(), "again"), { ONUS_HOME: newFolder() }];
    // Far from UTC, where a time that was read as local would move.
    await json(["backup", file], { ...env, TZ: "Pacific/Auckland" });
    await json(["restore", file], embedded);
    expect(await rowsOf(embedded)).toEqual(original);
  });

  it("takes the embedded data once nothing uses it, and its exports verify", async () => {
    const DATABASE_URL = await newDatabase();
    expect((await json(["database", "move"], { DATABASE_URL })).error).toContain("Another process has");
    const env = { ONUS_HOME: newFolder(), DATABASE_URL };
    await json(["restore", backup], { ONUS_HOME: env.ONUS_HOME });
    expect(await json(["database", "move"], env)).toMatchObject({ exitCode: 0, runs: 1, trails: 2, broken: [] });
    expect(await rowsOf(env)).toEqual(original);
    expect((await json(["database", "move"], env)).error).toContain("already holds data");
    const file = join(newFolder(), "run.jsonl");
    await json(["audit", "export", runId, "--out", file], env);
    expect(await verifyExport(createReadStream(file))).toMatchObject({ valid: true, verdict: "VERIFIED + COMPLIANT" });
  });
});

describe.each(lacksPostgres ? ["sqlite"] : ["sqlite", "postgres"])("a backup of %s", (kind) => {
  it("is of one moment while another process writes, and shows a trail that was broken", async () => {
    const ONUS_HOME = newFolder();
    const target =
      kind === "postgres" ? { kind, url: await newDatabase() } : { kind, file: join(ONUS_HOME, "onus.db") };
    const { client } = await openDatabase(target);
    await client.chain.create({ data: { id: "cut", length: 1, head: GENESIS } });
    const file = join(newFolder(), "live");
    let [chain, ended] = [{ id: SITE_CHAIN, length: 0, head: GENESIS }, false];
    await client.chain.create({ data: chain });
    const backingUp = json(["backup", file], { ONUS_HOME, DATABASE_URL: target.url }).finally(() => (ended = true));
    while (!ended) {
      const [link] = linkEvents(chain, [anEvent], { at: new Date().toISOString(), actor: "test" });
      chain = { ...chain, length: link.seq, head: link.hash };
      await client.$transaction([
        client.chain.update({ where: { id: chain.id }, data: chain }),
        client.event.create({ data: link }),
      ]);
      await delay(1);
    }
    expect((await backingUp).exitCode).toBe(0);
    const env = { ONUS_HOME: newFolder() };
    expect(await json(["restore", file], env)).toMatchObject({ exitCode: 1, broken: [{ trail: "cut", faultAt: 1 }] });
    const { Chain, Event } = await rowsOf(env);
    expect(Event.length).toBeGreaterThan(0);
    expect(JSON.parse(Chain[1]).slice(0, 2)).toEqual([SITE_CHAIN, Event.length]);
  });
});
