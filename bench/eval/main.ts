import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { referenceChange } from "./project";
import { reportJson, taskText, totalText } from "./report";
import type { TaskResult } from "./result";
import { runTask } from "./run-task";
import { exitCode, score } from "./score";
import { TASKS } from "./tasks";

const optionsSchema = z.object({
  // A timer cannot be set much further ahead than 24 days.
  minutes: z.coerce.number().positive().max(30_000).optional(),
  only: z.array(z.enum(TASKS.map(({ id }) => id))).optional(),
  out: z.string().min(1).optional(),
  reference: z.boolean().default(false),
});

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      minutes: { type: "string" },
      only: { type: "string", multiple: true },
      out: { type: "string" },
      reference: { type: "boolean" },
    },
  });
  const { minutes, only, out, reference } = optionsSchema.parse(values);
  const model = reference ? null : process.env.ONUS_MODEL || null;
  if (!reference && !model) {
    throw new Error("Set ONUS_MODEL and ONUS_MODEL_URL, or pass --reference to judge the reference solutions.");
  }

  const stop = new AbortController();
  if (minutes) setTimeout(() => stop.abort(), minutes * 60_000).unref();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());

  const tasks = TASKS.filter(({ id }) => only?.includes(id) ?? true);
  const results: TaskResult[] = [];
  // Saved first and after each task: a bad path shows at once, and a crash loses one task at most.
  const save = async (): Promise<void> => {
    if (out) await writeFile(out, reportJson(results, tasks.length, model));
  };
  await save();
  for (const task of tasks) {
    if (stop.signal.aborted) break;
    const result = await runTask(task, { change: reference ? referenceChange(task) : undefined, signal: stop.signal });
    results.push(result);
    console.log(taskText(result));
    await save();
  }
  console.log(`\n${totalText(results, tasks.length)}`);
  return exitCode(score(results));
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
