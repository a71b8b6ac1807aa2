import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { database } from "@/server/platform/db/client";
import { newProject } from "@/server/projects/project";
import { repeatRun } from "@/server/runs/act-on-run";
import { followRun, runDetail } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { isFullRun } from "../support/machine";
import { lacksPostgres, startPostgres } from "../support/postgres";
import { CHECKSUM_REQUEST, frameProject, GOOD_HEADER, HEADER_REQUEST, sumCheck } from "../support/project";
import { newFolder } from "../support/repository";
import { countRuns, expectEndedOnce, patiently, startWorker } from "../support/workers";

const [RUNS, KILLS] = isFullRun ? [200, 20] : [30, 4];

const queue = (folder, request = HEADER_REQUEST) =>
  submitRun({ project: newProject(folder), actor: "test", request, change: { kind: "none" } });
const soundProject = () => frameProject({ test_commands: ["true"] }, { "header.js": GOOD_HEADER });
const stateOf = (id) => patiently(async () => (await runDetail(id)).state);

describe.skipIf(lacksPostgres)("workers that share nothing but PostgreSQL", () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    process.env.DATABASE_URL = postgres.url;
  });
  afterAll(() => postgres.remove());

  it(`end each of ${RUNS} runs once, through ${KILLS} kills`, async () => {
    const folder = soundProject();
    const ids = [];
    for (let count = 0; count < RUNS; count++) ids.push(await queue(folder));
    const homes = [newFolder(), newFolder()];
    const workers = homes.map((ONUS_HOME) => startWorker({ ONUS_HOME }));
    // A moment is a count of events and not a time, so the kills are spread over the work on any machine.
    const kill = fc.record({ victim: fc.nat(1), afterEvents: fc.integer({ min: 5, max: 120 }) });
    const events = async () => (await database()).event.count();
    for (const { victim, afterEvents } of fc.sample(fc.noBias(kill), KILLS)) {
      await patiently(events).toBeGreaterThan((await events()) + afterEvents);
      await workers[victim].kill();
      workers[victim] = startWorker({ ONUS_HOME: homes[victim] });
    }
    await patiently(() => countRuns("QUEUED", "RUNNING"), 400_000).toBe(0);

    for (const id of ids) await expectEndedOnce(id);
    const interrupted = await countRuns("INTERRUPTED");
    expect(interrupted).toBeGreaterThan(0);
    expect(interrupted).toBeLessThanOrEqual(2 * KILLS);
    const compliant = await (await database()).run.count({ where: { verdict: "COMPLIANT, NO CHANGE MADE" } });
    expect(compliant).toBe(RUNS - interrupted);
    for (const home of homes) await patiently(() => readdirSync(join(home, "work"))).toEqual([]);
  }, 600_000);

  it("clone a git URL for themselves, and are followed live from another process", async () => {
    const [id, ONUS_HOME] = [await queue(pathToFileURL(soundProject()).href), newFolder()];
    startWorker({ ONUS_HOME });
    const states = [];
    for await (const { state } of followRun(id)) states.push(state);
    expect([states[0], states.at(-1)]).toEqual(["QUEUED", "FINISHED"]);
    expect((await runDetail(id)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect(existsSync(join(ONUS_HOME, "clones"))).toBe(true);
  });

  it.each(["fast", "immediate"])("ride out a restart of the database (%s)", async (mode) => {
    const slow = frameProject({ normative_checks: [sumCheck({ command: "sleep 2" })] });
    const [running, waiting] = [await queue(slow, CHECKSUM_REQUEST), await queue(soundProject())];
    startWorker({}, 1);
    await patiently(async () => (await runDetail(running)).record.stages.at(-1)?.stage).toBe("EVIDENCE");
    await postgres.stop(mode);
    const duringOutage = runDetail(running);
    await postgres.start();
    expect((await duringOutage).chain.intact).toBe(true);
    await stateOf(waiting).toBe("FINISHED");
    await patiently(() => countRuns("QUEUED", "RUNNING")).toBe(0);
    // Only a commit that was under way leaves its run in doubt.
    expect((await expectEndedOnce(running)).at(-1).state).toMatch(/FINISHED|INTERRUPTED/);
    await stateOf(await repeatRun(waiting, "test")).toBe("FINISHED");
  });
});
