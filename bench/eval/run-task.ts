import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { z } from "zod";
import { meetsProvisions } from "./independent-check";
import { createProject, projectDiff, writeFiles } from "./project";
import { type Outcome, runSchema, type TaskResult } from "./result";
import type { Files, Task } from "./task";

const ONUS = fileURLToPath(new URL("../../bin/onus.mjs", import.meta.url));
/** How long Onus has to stop its own children once it is cancelled. */
const GRACE_MS = 10_000;
const errorSchema = z.object({ error: z.string() });

export interface RunOptions {
  /** Files to hand over as a patch, in place of the model's work. No model is then used in any pass. */
  change?: Files;
  signal?: AbortSignal;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function coderFlags(folder: string, task: Task, change: Files | undefined): Promise<string[]> {
  if (!change) return [];
  if (Object.keys(change).length === 0) return ["--no-change"];
  const draft = join(folder, "draft");
  const patch = join(folder, "change.patch");
  await createProject(draft, task);
  await writeFiles(draft, change);
  await writeFile(patch, await projectDiff(draft));
  return ["--patch", patch];
}

async function attempt(folder: string, task: Task, { change, signal }: RunOptions): Promise<Outcome> {
  const project = join(folder, "project");
  await createProject(project, task);
  const noModel = Object.keys(process.env).filter((name) => change && name.startsWith("ONUS_MODEL"));
  const onus = execa({
    env: {
      ...Object.fromEntries(noModel.map((name) => [name, undefined])),
      ONUS_HOME: join(folder, "home"),
      DATABASE_URL: undefined,
    },
    cancelSignal: signal,
    forceKillAfterDelay: GRACE_MS,
    stdin: "ignore",
    reject: false,
  });

  const { id, revision, file } = task.subject.standard;
  const licence = change ? [] : ["--licence", "public"];
  const added = await onus(process.execPath, [
    ONUS,
    "standard",
    "add",
    file,
    "--id",
    id,
    "--revision",
    revision,
    ...licence,
  ]);
  if (added.isCanceled) return { state: "not finished" };
  if (added.failed) throw new Error(`Could not add ${id}: ${added.stderr}`);

  const coder = await coderFlags(folder, task, change);
  const ran = await onus(process.execPath, [
    ONUS,
    "run",
    task.request,
    "--project",
    project,
    "--json",
    "--apply",
    ...coder,
  ]);
  if (ran.isCanceled) return { state: "not finished" };
  const printed = parseJson(ran.stdout);
  const refusal = errorSchema.safeParse(printed);
  if (refusal.success) return { state: "failed", error: refusal.data.error };
  const parsed = runSchema.safeParse(printed);
  if (!parsed.success) {
    return { state: "failed", error: `Exit ${ran.exitCode}: ${z.prettifyError(parsed.error)}\n${ran.stderr}` };
  }
  const run = parsed.data;
  if (run.changedFiles.length > 0 && !run.applied) {
    return { state: "failed", error: `The change was not applied, so "${run.verdict}" cannot be checked.` };
  }
  const diff = await projectDiff(project);
  return { state: "finished", run, diff, meetsProvisions: await meetsProvisions(project, task.subject) };
}

/** Drives the real command line over a fresh project and a fresh data folder. */
export async function runTask(task: Task, options: RunOptions = {}): Promise<TaskResult> {
  const started = performance.now();
  const folder = await mkdtemp(join(tmpdir(), "onus-eval-"));
  try {
    const outcome = await attempt(folder, task, options);
    return { task, outcome, seconds: Math.round((performance.now() - started) / 1000) };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
