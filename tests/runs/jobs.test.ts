import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import { runDetail } from "@/server/runs/read-runs";
import { listStandards } from "@/server/standards/store/standards";
import { call } from "../support/accounts";
import { startServer } from "../support/cli";
import { frameProject, sumCheck } from "../support/project";
import { newFolder, read, write } from "../support/repository";
import { longStandard } from "../support/standard";
import { patiently, startWorker } from "../support/workers";

// This process stands for a second web process. It knows of the others only through the database.
const api = appRouter.createCaller({ actor: "test", role: "admin" });
const startWeb = () => startServer({}, ["--no-worker"]);
/** On PostgreSQL, a worker has a data folder of its own. */
const workerHome = () => ({ ONUS_HOME: process.env.DATABASE_URL ? newFolder() : homeFolder() });

const LISTS_ONE = `echo '<testsuite><testcase classname="C" name="a"/></testsuite>' > out.xml`;
const suiteProject = (command) => frameProject({ suites: { unit: { command, report: "out.xml" } } });
const suiteOf = async (path) => ({ projectId: (await api.projects.add({ path })).id, suite: "unit" });
const stateOf = (suite) => patiently(() => api.suites.state(suite));
const isAlive = (command) =>
  patiently(async () => (await execa("ps", ["-eo", "args"])).stdout.split("\n").includes(command));

const upload = (url, id, body, signal?) =>
  fetch(`${url}/api/standards?id=${id}&revision=1&fileName=long.md`, { method: "POST", body, signal });
const readings = () => patiently(() => api.standards.ingests());
const storedParts = async () => (await database()).jobFile.count();

describe("a listing", () => {
  it("waits under --no-worker, outlives the server, and is run from a git URL by a worker", async () => {
    const [web, suite] = [await startWeb(), await suiteOf(pathToFileURL(suiteProject(LISTS_ONE)).href)];
    expect((await call(web.url, {}, "suites.start", suite)).status).toBe(200);
    expect((await call(web.url, {}, "suites.start", suite)).status).toBe(409);
    expect((await call(web.url, {}, "suites.state", suite)).data).toEqual({ running: true, waiting: true, last: null });
    await web.kill("SIGTERM");
    expect(await api.suites.state(suite)).toMatchObject({ waiting: true });

    startWorker(workerHome());
    await stateOf(suite).toMatchObject({ running: false, last: { fault: null, tests: [{ id: "C > a" }] } });
  });

  it("shows its progress to another process, which can cancel it, and the listing before stays", async () => {
    const [root, home, sleeper] = [suiteProject("sh list.sh"), workerHome(), `sleep 600.${process.pid}`];
    write(root, { "list.sh": LISTS_ONE });
    const suite = await suiteOf(root);
    startWorker(home);
    await api.suites.start(suite);
    await stateOf(suite).toMatchObject({ running: false });
    const before = await api.suites.state(suite);
    expect(before.last!.tests).toHaveLength(1);

    write(root, { "list.sh": sleeper });
    await api.suites.start(suite);
    await stateOf(suite).toEqual({ running: true, waiting: false, step: "Running the tests", last: null });
    await isAlive(sleeper).toBe(true);
    await api.suites.cancel(suite);
    expect(await api.suites.state(suite)).toEqual(before);
    await isAlive(sleeper).toBe(false);
    await patiently(() => readdirSync(join(home.ONUS_HOME, "work"))).toEqual([]);
  });

  it("ends as interrupted when its worker is killed, and is not run again", async () => {
    const [suite, home] = [await suiteOf(suiteProject("sleep 5")), workerHome()];
    const worker = startWorker(home);
    await api.suites.start(suite);
    await stateOf(suite).toMatchObject({ step: "Running the tests" });
    await worker.kill();
    startWorker(home);
    await stateOf(suite).toEqual({ running: false, error: expect.stringContaining("Onus stopped"), last: null });
    await patiently(() => readdirSync(join(home.ONUS_HOME, "work"))).toEqual([]);
    const jobs = await (await database()).job.findMany({ where: { projectId: suite.projectId } });
    expect(jobs).toMatchObject([{ state: "INTERRUPTED" }]);
  });

  it("is cancelled with its project", async () => {
    const suite = await suiteOf(suiteProject(LISTS_ONE));
    await api.suites.start(suite);
    await api.projects.remove({ id: suite.projectId });
    expect(await api.suites.state(suite)).toEqual({ running: false, error: "Its project was removed.", last: null });
  });

  it("opens from the file that Onus 0.1.0 kept, until the suite is run again", async () => {
    const suite = await suiteOf(suiteProject(LISTS_ONE));
    const times = { finishedAt: "2026-01-01T00:00:00.000Z", durationMs: 1 };
    const old = { command: "x", report: "y", ...times, output: "Old.", fault: null, warnings: [], tests: [] };
    const file = `suites/${sha256(`${suite.projectId}\nunit`).slice(0, 16)}/result.json`;
    write(homeFolder(), { [file]: JSON.stringify({ ...old, annotations: [] }) });
    expect((await api.suites.state(suite)).last).toEqual(old);
    startWorker(workerHome());
    await api.suites.start(suite);
    await stateOf(suite).toMatchObject({ last: { tests: [{ id: "C > a" }] } });
    expect(existsSync(join(homeFolder(), file))).toBe(true);
  });
});

describe("an upload", () => {
  it("waits under --no-worker, and reaches a worker whole", async () => {
    // Several parts long.
    const [{ url }, text] = [await startWeb(), `${longStandard(5)}${`${"Plain words. ".repeat(80)}\n\n`.repeat(2200)}`];
    const answer = upload(url, "WHOLE", text);
    await readings().toEqual([{ id: "WHOLE", revision: "1", fileName: "long.md", waiting: true, fraction: null }]);
    expect(await storedParts()).toBeGreaterThan(1);
    startWorker(workerHome());
    expect((await answer).status).toBe(201);
    expect(await (await answer).json()).toMatchObject({ created: true, provisions: 5, sourceDigest: sha256(text) });
    expect([await storedParts(), (await upload(url, "WHOLE", text)).status]).toEqual([0, 200]);
  });

  it("is cancelled by hanging up, and stays queued when the server stops", async () => {
    const [web, hangUp] = [await startWeb(), new AbortController()];
    const dropped = upload(web.url, "DROPPED", longStandard(1000), hangUp.signal).catch(() => undefined);
    await readings().toHaveLength(1);
    hangUp.abort();
    await readings().toEqual([]);
    const kept = upload(web.url, "KEPT", longStandard(1000)).catch(() => undefined);
    await readings().toHaveLength(1);
    await Promise.all([web.kill("SIGTERM"), dropped, kept]);

    startWorker(workerHome());
    await readings().toEqual([]);
    expect(await listStandards({ id: "KEPT", revision: "1" })).toHaveLength(1);
    expect(await listStandards({ id: "DROPPED", revision: "1" })).toEqual([]);
  });

  it("is cancelled from another process while a worker reads it, and leaves nothing", async () => {
    const [{ url }, ref] = [await startWeb(), { id: "STOPPED", revision: "1" }];
    startWorker(workerHome());
    const answer = upload(url, ref.id, longStandard(100_000));
    await readings().toMatchObject([{ ...ref, waiting: false }]);
    await api.standards.cancelIngest(ref);
    expect([(await answer).status, await (await answer).text()]).toEqual([
      409,
      expect.stringContaining("was cancelled"),
    ]);
    expect([await listStandards(ref), await storedParts()]).toEqual([[], 0]);
  });
});

it("gives a worker whose one slot holds a run room for the run's standard, and for a listing", async () => {
  const root = frameProject({ normative_checks: [sumCheck({ command: "sleep 600" })] });
  const { id } = await api.runs.verify({ projectId: (await api.projects.add({ path: root })).id });
  // Bound after the run was queued, so that the worker is the first to meet it.
  const config = JSON.parse(read(root, "onus.json"));
  config.standards.push({ id: "LATE", revision: "1", path: "late.md" });
  write(root, { "onus.json": JSON.stringify(config), "late.md": longStandard(1000) });
  startWorker(workerHome(), 1);
  await patiently(async () => (await runDetail(id)).record.stages.at(-1)?.stage).toBe("EVIDENCE");
  expect(await listStandards({ id: "LATE", revision: "1" })).toHaveLength(1);

  const suite = await suiteOf(suiteProject(LISTS_ONE));
  await api.suites.start(suite);
  await stateOf(suite).toMatchObject({ last: { tests: [{ id: "C > a" }] } });
  expect((await runDetail(id)).state).toBe("RUNNING");
  await api.runs.cancel({ id });
  await patiently(() => runDetail(id)).toMatchObject({ state: "CANCELLED", cancelRequested: true });
});
