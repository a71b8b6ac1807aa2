import { expect, it } from "vitest";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { carryOut } from "@/server/platform/jobs/carry-out";
import { sweepJobs } from "@/server/platform/jobs/sweep";
import { cancelRun } from "@/server/runs/act-on-run";
import { runJob } from "@/server/runs/execute";
import { runDetail } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { frameProject, HEADER_REQUEST, submission } from "../support/project";

const running = () => submitRun({ ...submission(frameProject()), request: HEADER_REQUEST, change: { kind: "none" } });
const closing = async (id) => (await readTrail(id)).entries.at(-1);

it("names the first person who cancelled a running run", async () => {
  const id = await running();
  for (const actor of ["ann", "bob"]) await cancelRun(id, actor);
  await carryOut(runJob, id, new AbortController().signal);
  expect(await closing(id)).toMatchObject({ actor: "ann", event: { state: "CANCELLED" } });
});

it("names whoever started a run that its own command cancelled", async () => {
  const id = await running();
  await carryOut(runJob, id, AbortSignal.abort("CANCELLED"));
  expect(await closing(id)).toMatchObject({ actor: "test", event: { state: "CANCELLED" } });
});

it("ends an interrupted run at its last heartbeat, and not when that is noticed", async () => {
  const [id, heartbeatAt] = [await running(), new Date(Date.now() - 3600_000)];
  await (await database()).job.update({ where: { id }, data: { heartbeatAt } });
  await sweepJobs([runJob]);
  const lastSeenAt = heartbeatAt.toISOString();
  expect(await closing(id)).toMatchObject({ actor: "onus", event: { state: "INTERRUPTED", lastSeenAt } });
  expect((await runDetail(id)).finishedAt).toBe(lastSeenAt);
});
