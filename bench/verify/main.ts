// Times `onus` as a whole process against the bare suite, and against `git worktree add`. Build the command line first.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/base/folders";
import { git, projectWithFiles, projectWithSuite, SUITE_COMMAND } from "./projects";

const ROUNDS = Number(process.argv[2] ?? 9);
const PROVISIONS = 500;
const SUITE_MS = 10_000;
const FILES = 10_000;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
const resultSchema = z.object({ runId: z.string(), constraints: z.array(z.object({ status: z.string() })) });
const datedSchema = z.object({ at: z.iso.datetime().optional() });

/** No contender pays for the one before it: for the removal of its copy, or for writes that are yet to reach the disk. */
function settle(): void {
  const trash = join(scratch, "home/trash");
  while (existsSync(trash) && readdirSync(trash).length > 0) spawnSync("sleep", ["0.1"]);
  spawnSync("sync");
}

function timed(cwd: string, program: string, ...args: string[]): { milliseconds: number; stdout: string } {
  const env = { ...process.env, ONUS_HOME: join(scratch, "home") };
  settle();
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: Infinity });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}${stdout.slice(0, 2000)}`);
  return { milliseconds, stdout };
}

/** A quick wrong answer is no result. */
function onus(root: string, satisfied: number, ...args: string[]): { milliseconds: number; runId: string } {
  const { milliseconds, stdout } = timed(root, process.execPath, packagePath("bin/onus.mjs"), ...args, "--json");
  const { runId, constraints } = resultSchema.parse(JSON.parse(stdout));
  const found = constraints.filter(({ status }) => status === "SATISFIED");
  if (found.length !== satisfied) throw new Error(`${found.length} provisions were satisfied, and not ${satisfied}.`);
  return { milliseconds, runId };
}

/** From a run's first event to its last: what it costs in a server or a worker, which has started already. */
function spanOf(root: string, { runId }: { runId: string }): number {
  const file = join(scratch, `${runId}.jsonl`);
  timed(root, process.execPath, packagePath("bin/onus.mjs"), "audit", "export", runId, "--out", file);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const times = lines.flatMap((line) => datedSchema.parse(JSON.parse(line)).at ?? []).map((at) => Date.parse(at));
  return Math.max(...times) - Math.min(...times);
}

/** The first is the peer. They take turns, after a round that stores the standard and warms the caches. */
function compare(title: string, target: number, contenders: Record<string, (round: number) => number>): void {
  console.log(title);
  const rounds = Array.from({ length: ROUNDS + 1 }, (_, round) => Object.values(contenders).map((run) => run(round)));
  let peer: number | undefined;
  Object.keys(contenders).forEach((name, column) => {
    const times = rounds.slice(1).map((round) => Math.round(round[column] ?? NaN));
    const median = times.sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
    const ratio = peer && median / peer;
    const held = ratio
      ? `; ${ratio.toFixed(2)} times, so the target of ${target} is ${ratio <= target ? "met" : "missed"}`
      : "";
    console.log(`  ${name}: median ${median} ms (${times[0]} to ${times.at(-1)}, ${times.length} runs)${held}`);
    peer ??= median;
  });
}

try {
  const bound = projectWithSuite(join(scratch, "suite"), PROVISIONS, SUITE_MS);
  compare(`${PROVISIONS} provisions bound to one suite`, 1.2, {
    "the bare suite": () => timed(bound, "bash", "-c", SUITE_COMMAND).milliseconds,
    "onus verify": () => onus(bound, PROVISIONS, "verify").milliseconds,
  });

  const large = projectWithFiles(join(scratch, "large"), FILES);
  const patch = join(scratch, "change.patch");
  appendFileSync(join(large, "src/part0/file0.js"), "export const acknowledges = true;\n");
  writeFileSync(patch, git(large, "diff"));
  git(large, "checkout", "--", ".");
  const change = ["run", "Make the receiver comply with Rule 1-1.", "--patch", patch];
  compare(`A repository of ${FILES} files`, 3, {
    "git worktree add": (round) =>
      timed(large, "git", "worktree", "add", "--detach", join(scratch, `worktree-${round}`)).milliseconds,
    "onus verify, the run alone": () => spanOf(large, onus(large, 1, "verify")),
    "onus verify, the whole process": () => onus(large, 1, "verify").milliseconds,
    "onus run --patch, the run alone": () => spanOf(large, onus(large, 1, ...change)),
    "onus run --patch, the whole process": () => onus(large, 1, ...change).milliseconds,
    "onus run --patch, the run alone, with no hashes known": () => {
      rmSync(join(scratch, "home/hashes"), { recursive: true, force: true });
      return spanOf(large, onus(large, 1, ...change));
    },
    "onus run --patch, the run alone, with an uncommitted file": (round) => {
      writeFileSync(join(large, "src/draft.js"), `export const round = ${round};\n`);
      const run = onus(large, 1, ...change);
      rmSync(join(large, "src/draft.js"));
      return spanOf(large, run);
    },
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
