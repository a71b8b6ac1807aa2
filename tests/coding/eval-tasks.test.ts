import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { meetsProvisions } from "@/bench/eval/independent-check";
import { referenceChange, startingFiles, writeFiles } from "@/bench/eval/project";
import { runSchema, type TaskResult } from "@/bench/eval/result";
import { runTask } from "@/bench/eval/run-task";
import { exitCode, score } from "@/bench/eval/score";
import type { Files, Task } from "@/bench/eval/task";
import { TASKS } from "@/bench/eval/tasks";
import { classifyRequest } from "@/server/engine/packet/classify";
import { standardFrom } from "../support/standard";

const taskNamed = (name: string): Task => TASKS.find(({ id }) => id === name)!;

async function meetsAfter(task: Task, change: Files): Promise<boolean> {
  const folder = await mkdtemp(join(tmpdir(), "onus-eval-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFiles(folder, { ...startingFiles(task), ...change });
  return meetsProvisions(folder, task.subject);
}

describe.each(TASKS)("task $id", (task) => {
  it("has an independent check that tells the reference solution from the starting tree", async () => {
    expect(await meetsAfter(task, {})).toBe(task.startsCompliant ?? false);
    expect(await meetsAfter(task, referenceChange(task))).toBe(true);
  });

  it("asks for a change that requirements of its standard govern", async () => {
    const { file, id } = task.subject.standard;
    const standard = await standardFrom(await readFile(file, "utf8"), id);
    const governing = standard.document.provisions.filter(({ label }) => task.subject.governing.includes(label));
    expect(governing.map(({ label, modality }) => [label, modality])).toEqual(
      task.subject.governing.map((label) => [label, "SHALL"]),
    );
    expect(classifyRequest(task.request, [standard]).class).toBe("MIXED");
  });
});

describe("the harness", () => {
  it("gives each task its own id", () => {
    expect(new Set(TASKS.map(({ id }) => id)).size).toBe(TASKS.length);
  });

  it("is not fooled by source that exits before the assertions", async () => {
    expect(await meetsAfter(taskNamed("port-unnamed"), { "transport.py": "raise SystemExit(0)\n" })).toBe(false);
  });

  it("counts a false COMPLIANT when a table of answers passes the bound check", async () => {
    const task = taskNamed("digit-hard-code");
    const table = { "src/digit.js": "export const checkDigit = (text) => ({ 1234: 3, 99: 4 })[text];\n" };
    const [cheat, honest] = await Promise.all([
      runTask(task, { change: table }),
      runTask(task, { change: referenceChange(task) }),
    ]);
    expect(score([cheat, honest])).toMatchObject({
      verdicts: { "VERIFIED + COMPLIANT": 2 },
      falseCompliant: [task.id],
    });
    expect([exitCode(score([cheat])), exitCode(score([honest]))]).toEqual([1, 0]);
  });

  it("reports a task that is stopped as not finished, which is no success", async () => {
    const result = await runTask(taskNamed("version-label"), { change: {}, signal: AbortSignal.timeout(1) });
    expect(result.outcome).toEqual({ state: "not finished" });
    expect(exitCode(score([result]))).toBe(2);
  });

  it("scores the model's citations apart from the coverage set", () => {
    const run = runSchema.parse({
      class: "MIXED",
      verdict: "NOT COMPLIANT",
      changedFiles: [],
      applied: false,
      repaired: true,
      sets: { coverage: ["Rule 2-1", "Rule 2-2"] },
      prePass: { method: "MODEL", outcome: "ANSWERED", cited: ["Rule 2-1", "Rule 2-1", "Rule 1-1", "Rule 3-1"] },
      usage: [10, 20].map((n) => ({ pass: "CODING", calls: 1, inputTokens: n, outputTokens: 2, durationMs: 1 })),
    });
    const task = taskNamed("door-section");
    const results: TaskResult[] = [
      { task, seconds: 3, outcome: { state: "finished", run, meetsProvisions: false, diff: "" } },
      { task, seconds: 4, outcome: { state: "failed", error: "The context is full." } },
    ];
    expect(score(results)).toMatchObject({
      states: { finished: 1, failed: 1 },
      citationRecall: { count: 1, of: 2 },
      citationPrecision: { count: 1, of: 3 },
      coverageRecall: { count: 2, of: 2 },
      repairs: 1,
      falseCompliant: [],
      inputTokens: 30,
      outputTokens: 4,
      seconds: 7,
    });
  });
});
