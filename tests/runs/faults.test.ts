import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { checkEveryTrail } from "@/server/backup/check-trails";
import { DISK_FULL } from "@/server/platform/disk-full";
import { submitRun } from "@/server/runs/submit";
import { call } from "../support/accounts";
import { onus, startServer } from "../support/cli";
import { concernsIn } from "../support/concerns";
import {
  CHECKSUM_REQUEST,
  finish,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  HEADER_REQUEST,
  run,
  submission,
  sumCheck,
} from "../support/project";
import { newFolder, read, write } from "../support/repository";
import { lacksSmallDisk, smallDisk } from "../support/small-disk";
import { countRuns, expectEndedOnce, patiently } from "../support/workers";

const COMPLIANT = "COMPLIANT, NO CHANGE MADE";
const api = appRouter.createCaller({ actor: "test", role: "admin" });
const soundProject = () => frameProject({ test_commands: ["true"] }, { "header.js": GOOD_HEADER });

describe.skipIf(process.env.DATABASE_URL || lacksSmallDisk())("a full disk", () => {
  it("stops a run with a clear message and no verdict, and loses nothing", async () => {
    const disk = await smallDisk(8);
    const env = { ONUS_HOME: join(disk.path, "home") };
    const root = frameProject({ normative_checks: [sumCheck()] }, { "sum.js": GOOD_SUM });
    const judge = () => disk.onus(["run", CHECKSUM_REQUEST, "--project", root, "--no-change", "--json"], env);
    const { runId } = JSON.parse((await judge()).stdout);

    // Before the run is queued, and in the middle of it.
    for (const kilobytesLeft of [0, 120, 300]) {
      disk.fill(kilobytesLeft);
      const { exitCode, stdout } = await judge();
      expect([exitCode, JSON.parse(stdout)], `${kilobytesLeft} KB`).toEqual([2, { error: DISK_FULL }]);
    }

    disk.empty();
    expect(JSON.parse((await judge()).stdout).verdict).toBe(COMPLIANT);
    expect(readdirSync(join(disk.outside, "home/work"))).toEqual([]);
    const [backup, restored] = [join(newFolder(), "backup"), { ONUS_HOME: newFolder() }];
    await disk.onus(["backup", backup], env);
    expect(JSON.parse((await onus(["restore", backup, "--json"], restored)).stdout).broken).toEqual([]);
    expect((await onus(["audit", "attest", runId, "--out", `${backup}.json`], restored)).exitCode).toBe(0);
  });
});

describe("a project whose folder has gone", () => {
  it("fails its queued run, keeps its old ones, and works again when the folder is back", async () => {
    const root = soundProject();
    const { id: projectId } = await api.projects.add({ path: root });
    const { runId } = await run(root, HEADER_REQUEST);
    const order = { request: HEADER_REQUEST, change: { kind: "none" } } as const;
    const queued = await submitRun({ ...submission(root), ...order });
    renameSync(root, `${root}-moved`);

    const gone = /(no longer exists|does not exist)/;
    expect((await finish(queued)).record.closing).toMatchObject({
      state: "FAILED",
      error: expect.stringMatching(gone),
    });
    await expectEndedOnce(queued);
    await expect(api.runs.start({ projectId, ...order })).rejects.toThrow(gone);
    const edit = { action: "commands", build: null, test: ["false"] } as const;
    await expect(api.projects.edit({ projectId, version: "any", edit })).rejects.toThrow(gone);
    expect(JSON.stringify(await api.projects.get({ id: projectId }))).toMatch(gone);
    expect(await concernsIn(projectId)).toMatchObject([{ kind: "STALE", runId }]);
    expect((await api.runs.get({ id: runId })).verdict).toBe(COMPLIANT);
    expect(existsSync(root)).toBe(false);

    renameSync(`${root}-moved`, root);
    expect(await api.runs.freshness({ id: runId })).toEqual({ state: "CURRENT" });
  });
});

describe("writers at once", () => {
  it("do not overwrite an edit of onus.json that was made in an editor", async () => {
    const { id, path } = await api.projects.add({ path: soundProject() });
    const { version } = (await api.projects.get({ id })).settings;
    const theirs = read(path, "onus.json").replace('"true"', '"make test"');
    write(path, { "onus.json": theirs });
    const edit = { action: "commands", build: ["make"], test: null } as const;
    await expect(api.projects.edit({ projectId: id, version, edit })).rejects.toThrow("changed since");
    expect(read(path, "onus.json")).toBe(theirs);
  });

  it("all finish: ten runs from the command line, beside the dashboard's runs and edits", async () => {
    const [{ url }, root] = [await startServer(), soundProject()];
    const projectId = (await api.projects.add({ path: root })).id;
    const { id } = await api.projects.add({ path: soundProject() });
    const fromCli = Array.from({ length: 10 }, () =>
      onus(["run", HEADER_REQUEST, "--project", root, "--no-change", "--json"]),
    );
    const started = [];
    for (const round of [1, 2, 3]) {
      const order = { projectId, request: HEADER_REQUEST, change: { kind: "none" } };
      started.push((await call(url, {}, "runs.start", order)).data.id);
      const { version } = (await call(url, {}, "projects.get", { id })).data.settings;
      const edit = { action: "commands", build: [`make ${round}`], test: null };
      expect((await call(url, {}, "projects.edit", { projectId: id, version, edit })).status).toBe(200);
    }
    const results = (await Promise.all(fromCli)).map(({ stdout }) => JSON.parse(stdout));
    expect(results.map(({ verdict }) => verdict)).toEqual(Array(10).fill(COMPLIANT));
    await patiently(() => countRuns("QUEUED", "RUNNING")).toBe(0);
    for (const each of started) expect((await expectEndedOnce(each)).at(-1).state).toBe("FINISHED");
    expect((await checkEveryTrail()).broken).toEqual([]);
    expect((await readTrail(SITE_CHAIN)).entries.filter(({ event }) => event.kind === "config.edited")).toHaveLength(3);
  });
});
