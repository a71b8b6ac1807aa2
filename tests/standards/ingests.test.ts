import { expect, it, onTestFinished, vi } from "vitest";
import { database } from "@/server/platform/db/client";
import { takeJobs } from "@/server/platform/jobs/worker";
import { loadProject, loadProjectToJudge } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { cancelIngest, ingestOnQueue, ingestStandard, runningIngests } from "@/server/standards/store/ingests";
import { readingJob } from "@/server/standards/store/reading-job";
import { addStandard, listStandards } from "@/server/standards/store/standards";
import { repository } from "../support/repository";
import { longStandard } from "../support/standard";

function serve({ heapMb = undefined, slots = 1 } = {}) {
  const stop = new AbortController();
  ingestOnQueue(stop.signal);
  const worker = takeJobs([readingJob(heapMb)], slots, stop.signal);
  onTestFinished(() => (stop.abort(), worker));
  return stop;
}

const job = (id: string, text: string) => ({
  id,
  revision: "1",
  fileName: "long.md",
  bytes: Buffer.from(text),
  actor: "test",
});

it("reads a bound file in a child, which can be cancelled and leaves nothing", async () => {
  serve();
  const ref = { id: "LONG", revision: "1" };
  const root = repository({
    "onus.json": JSON.stringify({ standards: [{ ...ref, path: "long.md" }] }),
    "long.md": longStandard(1000),
  });
  expect((await loadProject(newProject(root), "test", { patienceMs: 0 })).unavailable).toMatchObject([
    { reading: true },
  ]);
  expect(await runningIngests()).toMatchObject([ref]);

  await cancelIngest(ref);
  expect((await loadProject(newProject(root), "test")).unavailable).toMatchObject([
    { message: "Reading long.md was cancelled." },
  ]);
  expect([await runningIngests(), await listStandards(ref)]).toEqual([[], []]);
  expect((await loadProjectToJudge(newProject(root), "test")).standards[0]!.document.provisions).toHaveLength(1000);
});

it("passes on the child's refusal", async () => {
  serve();
  await expect(ingestStandard(job("PROSE", "Plain words.\n\n".repeat(3000)))).rejects.toThrow(
    /no normative provisions/,
  );
});

it("waits for no reading once its process is stopping", async () => {
  const stop = serve({ slots: 0 });
  const waiting = ingestStandard(job("LEFT", longStandard(1000)));
  await expect.poll(runningIngests).toMatchObject([{ id: "LEFT", waiting: true }]);
  stop.abort();
  await expect(waiting).rejects.toThrow("long.md is waiting for a worker");
  await cancelIngest({ id: "LEFT", revision: "1" });
});

it("says that a reading lacks a worker, and leaves it queued", async () => {
  ingestOnQueue(new AbortController().signal, 0);
  await expect(ingestStandard(job("ALONE", longStandard(1000)))).rejects.toThrow("long.md is waiting for a worker");
  serve();
  await expect.poll(() => listStandards({ id: "ALONE", revision: "1" }), { timeout: 60_000 }).toHaveLength(1);
});

it("keeps no screen waiting for a stored standard that a new edition must read again", async () => {
  const summary = JSON.stringify({ ...(await addStandard(job("OLD", longStandard(1000)))), edition: 1 });
  await (await database()).standard.updateMany({ where: { id: "OLD" }, data: { summary } });
  ingestOnQueue(new AbortController().signal);
  const root = repository({ "onus.json": JSON.stringify({ standards: [{ id: "OLD", revision: "1" }] }) });
  const { unavailable } = await loadProject(newProject(root), "test", { patienceMs: 0 });
  expect(unavailable).toEqual([{ id: "OLD", message: "long.md is waiting for a worker.", reading: true }]);
  await cancelIngest({ id: "OLD", revision: "1" });
});

it("names the memory limit, and stores nothing", async () => {
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  serve({ heapMb: 32 });
  await expect(ingestStandard(job("HUGE", longStandard(100_000)))).rejects.toThrow(/limit of 32 MB of memory/);
  expect(await listStandards({ id: "HUGE", revision: "1" })).toEqual([]);
});
