import { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { exportRun } from "@/server/audit/proof/export";
import { verifyExport } from "@/server/audit/proof/verify";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { onus } from "./cli";

export const patiently = (read: () => unknown, timeout = 90_000) => expect.poll(read, { timeout, interval: 100 });

/** It ends with the test. */
export function startWorker(env: Record<string, string> = {}, concurrency = 2) {
  const worker = onus(["worker", "--concurrency", String(concurrency)], env);
  onTestFinished(async () => {
    worker.kill();
    await worker;
  });
  return { ended: worker.then((result) => result), kill: () => (worker.kill("SIGKILL"), worker.then(() => undefined)) };
}

export const countRuns = async (...states: string[]) =>
  (await database()).run.count({ where: { state: { in: states } } });

/** Holds a run to what no crash may break, and returns its events. */
export async function expectEndedOnce(id: string) {
  const { entries, chain } = await readTrail(id);
  expect(chain).toMatchObject({ intact: true, sealed: true });
  const events = entries.map(({ event }) => event);
  const count = (kind: string) => events.filter((event) => event.kind === kind).length;
  const { state, verdict } = await (await database()).run.findUniqueOrThrow({ where: { id } });
  expect(events.at(-1)).toMatchObject({ kind: "run.closed", state });
  expect([count("run.queued"), count("run.closed"), count("verdict.reached")]).toEqual([1, 1, verdict ? 1 : 0]);
  expect(Math.max(count("project.read"), count("repair.ordered"))).toBeLessThanOrEqual(1);
  const exported = Readable.from(await exportRun(id)).map((line) => Buffer.from(line));
  expect(await verifyExport(exported)).toMatchObject({ problems: [], verdict });
  return events;
}
