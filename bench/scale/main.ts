// A server with the example data beside one that is full, over HTTP; then many readers while runs execute.
import { readFileSync } from "node:fs";
import { messageOf } from "@/server/platform/errors";
import { judged } from "../timing";
import { fill, MISSIONS, PROVISIONS_EACH, RUNS, STANDARDS } from "./fill";
import { runExamples, startInstallation, type Installation } from "./installation";
import { REQUESTS } from "./requests";
import { compareMilliseconds } from "./rounds";

const ROUNDS = 15;
const MOST_MEGABYTES = 500;
const READERS = 50;
/** Readers that never pause take most of the process from its runs. */
const READING_MS = 60_000;

async function readWhileRunning(full: Installation): Promise<void> {
  const requests = Object.values(REQUESTS);
  const errors: string[] = [];
  let [running, answered] = [true, 0];
  const start = performance.now();
  const readers = Array.from({ length: READERS }, async (_, reader) => {
    for (let turn = reader; running && performance.now() - start < READING_MS; turn++) {
      await requests[turn % requests.length]?.(full).then(
        () => answered++,
        (error: unknown) => errors.push(messageOf(error)),
      );
    }
  });
  const runs = await runExamples(full.api).finally(() => (running = false));
  await Promise.all(readers);
  console.log(
    `${READERS} readers for up to ${READING_MS / 1000} s, during ${runs.length} runs: ${answered} answers, ${errors.length} errors (${judged(errors.length === 0)})`,
  );
  for (const error of new Set(errors)) console.log(`  ${error}`);
}

function reportMemory({ pid }: Installation): void {
  if (process.platform !== "linux") return console.log("The server's peak memory is read on Linux only.");
  const megabytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(
    `  the server's peak so far: ${megabytes.toFixed(0)} MB (${judged(megabytes < MOST_MEGABYTES)}); the target is under ${MOST_MEGABYTES}`,
  );
}

const started: Installation[] = [];
try {
  started.push(await startInstallation());
  started.push(await startInstallation());
  const [small, full] = started as [Installation, Installation];
  process.env.ONUS_HOME = full.home;
  full.board = { projectId: await fill(full.scratch), slug: "mission-0" };
  console.log(`${RUNS} runs, ${STANDARDS * PROVISIONS_EACH} provisions, ${MISSIONS} missions`);
  await compareMilliseconds(REQUESTS, small, full, ROUNDS);
  reportMemory(full);
  await readWhileRunning(full);
  reportMemory(full);
} finally {
  await Promise.all(started.map(({ stop }) => stop()));
}
