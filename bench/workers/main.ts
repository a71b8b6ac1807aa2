// Runs that mostly wait on their checks, taken from PostgreSQL by one worker process and then by four.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";
import { database } from "@/server/platform/db/client";
import { packagePath } from "@/server/platform/folders";
import { newProject } from "@/server/projects/project";
import { submitVerify } from "@/server/runs/submit";
import { makeRepository } from "../../e2e/support/repository";
import { lacksPostgres, startPostgres } from "../../tests/support/postgres";
import { judged } from "../timing";

const RUNS = 16;
/** The shorter a check, the more of a run is Onus's own work, for which the workers share one machine's cores. */
const CHECK_SECONDS = [4, 10];
const LEAST_RATIO = 3.5;

if (lacksPostgres) {
  console.log("PostgreSQL is not installed, so workers cannot be measured.");
  process.exit(0);
}
const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
const postgres = await startPostgres({ durable: true });
Object.assign(process.env, { ONUS_HOME: join(scratch, "home"), DATABASE_URL: postgres.url });

/** From the first run's submission to the last one's end. Each worker takes one run at a time. */
async function runsPerMinute(folder: string, count: number): Promise<number> {
  const workers = Array.from({ length: count }, (_, index) =>
    execa(process.execPath, [packagePath("bin/onus.mjs"), "worker", "--concurrency", "1"], {
      env: { ONUS_HOME: join(scratch, `worker-${index}`) },
      reject: false,
    }),
  );
  try {
    await Promise.all(workers.map(({ stdout }) => once(stdout, "data")));
    const [db, start] = [await database(), performance.now()];
    const ids: string[] = [];
    while (ids.length < RUNS) ids.push(await submitVerify({ project: newProject(folder), actor: "bench" }));
    while (await db.run.count({ where: { finishedAt: null } })) await delay(100);
    const seconds = (performance.now() - start) / 1000;
    const sound = await db.run.count({ where: { id: { in: ids }, verdict: "COMPLIANT, NO CHANGE MADE" } });
    if (sound !== RUNS) throw new Error(`Only ${sound} of ${RUNS} runs reached their verdict.`);
    const rate = (60 * RUNS) / seconds;
    console.log(`  ${count} at work: ${RUNS} runs in ${seconds.toFixed(1)} s, ${rate.toFixed(1)} a minute`);
    return rate;
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(workers);
  }
}

function projectThatWaits(seconds: number): string {
  return makeRepository(join(scratch, `project-${seconds}`), {
    "timer.md": "# Timer\n\n## 1 Waiting\n\nRule 1-1: A sender shall wait before it sends again.\n",
    "onus.json": JSON.stringify({
      standards: [{ id: "TIMER", revision: "1", path: "timer.md" }],
      test_commands: ["true"],
      normative_checks: [{ id: "waits", provisions: ["Rule 1-1"], command: `sleep ${seconds}`, control: false }],
    }),
  });
}

try {
  for (const seconds of CHECK_SECONDS) {
    console.log(`Checks of ${seconds} s`);
    const folder = projectThatWaits(seconds);
    const one = await runsPerMinute(folder, 1);
    const ratio = (await runsPerMinute(folder, 4)) / one;
    console.log(`  ratio ${ratio.toFixed(2)} (${judged(ratio >= LEAST_RATIO)}); the target is ${LEAST_RATIO} or more`);
  }
} finally {
  await postgres.remove();
  rmSync(scratch, { recursive: true, force: true });
}
