// How a long trail opens beside a short one, and the memory that its export and check take. Needs "npm run build:cli".
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AuditEvent } from "@/server/audit/events";
import { queryTrail } from "@/server/audit/query-trail";
import { readRemarks } from "@/server/audit/remarks";
import { appendEvents, checkTrail, readTrail } from "@/server/audit/trail";
import { database, transact } from "@/server/platform/db/client";
import { runOutline } from "@/server/runs/read-runs";
import { makeRepository } from "../../e2e/support/repository";
import { costOf, judged, middle } from "../timing";

const [SHORT, LONG] = [100, 100_000];
const ROUNDS = 41;
const BATCH = 2000;
const MOST_RATIO = 2;
const MOST_MEGABYTES = 300;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
process.env.ONUS_HOME = join(scratch, "home");

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const onus = [process.execPath, "--import", pathOf("../peak-memory.mjs"), pathOf("../../bin/onus.mjs")];

async function realRun(): Promise<string> {
  const root = makeRepository(join(scratch, "project"), {
    "frame.md": "# Frame\n\n## 1 Header\n\nRule 1-1: The version field shall be 5.\n",
    "onus.json": JSON.stringify({ standards: [{ id: "FRAME", revision: "1", path: "frame.md" }] }),
    "header.js": "export const version = 5;\nconsole.log(version);\n",
  });
  costOf([...onus, "verify", "--project", root, "--section", "1"], scratch);
  return (await (await database()).run.findFirstOrThrow()).id;
}

function step(index: number): AuditEvent {
  const path = `src/file-${index}.js`;
  const use = { tool: "read_file", input: JSON.stringify({ path }), effect: `read ${path}`, durationMs: 1 };
  return { kind: "tool.used", pass: "PREPASS", use: { ...use, outcome: "DONE", output: "const a = 1;\n".repeat(40) } };
}

/** A copy of the run, with tool calls in its first stage until it has `length` events. */
async function lengthened(runId: string, length: number): Promise<string> {
  const id = `run-${length}`;
  const db = await database();
  await db.run.create({ data: { ...(await db.run.findUniqueOrThrow({ where: { id: runId } })), id } });
  const events = (await readTrail(runId)).entries.map(({ event }) => event);
  const steps = Array.from({ length: length - events.length }, (_, index) => step(index));
  const at = events.findIndex(({ kind }) => kind === "request.classified") + 1;
  const all = events.slice(0, at).concat(steps, events.slice(at));
  for (let from = 0; from < length; from += BATCH)
    await transact((transaction) => appendEvents(transaction, id, "onus", all.slice(from, from + BATCH)));
  return id;
}

/** What the Run screen and its Audit tab wait for, as far as the JSON that is sent. */
async function open(runId: string): Promise<number> {
  const start = performance.now();
  JSON.stringify([await runOutline(runId), await readRemarks(runId), await queryTrail({ runId, limit: 100 })]);
  return performance.now() - start;
}

function measureMemory(...words: string[]): void {
  const { seconds, output } = costOf([...onus, "audit", ...words], scratch);
  const megabytes = Math.max(...[...output.matchAll(/peak memory (\d+) kB/g)].map((match) => Number(match[1]))) / 1024;
  const verdict = `${judged(megabytes > 0 && megabytes < MOST_MEGABYTES)}; the target is under ${MOST_MEGABYTES}`;
  console.log(`onus audit ${words[0]}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB at its peak (${verdict})`);
}

try {
  const runId = await realRun();
  const [short, long] = [await lengthened(runId, SHORT), await lengthened(runId, LONG)];
  const rounds: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await open(short), await open(long)]);
  const median = (side: 0 | 1): number => middle(rounds.map((each) => each[side]));
  const ratio = median(1) / median(0);
  console.log(`Opening ${SHORT} events: ${median(0).toFixed(1)} ms; ${LONG}: ${median(1).toFixed(1)} ms`);
  console.log(`  ratio ${ratio.toFixed(2)} (${judged(ratio <= MOST_RATIO)}); the target is ${MOST_RATIO} or less`);

  const start = performance.now();
  const { intact, length } = await checkTrail(long);
  if (!intact || length !== LONG) throw new Error("The long trail is not whole.");
  console.log(`The whole check, which follows the page: ${((performance.now() - start) / 1000).toFixed(1)} s`);

  const file = join(scratch, "trail.jsonl");
  measureMemory("export", long, "--out", file);
  measureMemory("verify", file);
  console.log(`The export is ${(statSync(file).size / 2 ** 20).toFixed(0)} MB.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
