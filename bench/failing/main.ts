// Holds a run whose checks all fail against one whose checks all pass. Build the command line first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import { judged, middle } from "../timing";
import { projectThatMayFail } from "../verify/projects";

const ROUNDS = Number(process.argv[2] ?? 3);
const CHECKS = 5000;
const TARGET = 1.5;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
const resultSchema = z.object({ constraints: z.array(z.object({ status: z.string() })) });

type Costs = Record<"seconds" | "MB of memory at the peak" | "MB stored", number>;

function verify(root: string, status: string): Costs {
  const home = mkdtempSync(join(scratch, "home-"));
  const args = ["--import", packagePath("bench/peak-memory.mjs"), packagePath("bin/onus.mjs"), "verify", "--json"];
  const env = { ...process.env, ONUS_HOME: home };
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  const found = resultSchema.parse(JSON.parse(stdout)).constraints.filter((each) => each.status === status);
  if (found.length !== CHECKS) throw new Error(`${found.length} provisions were ${status}, and not ${CHECKS}.`);
  const database = readdirSync(home).filter((name) => /^onus\.db(-wal)?$/.test(name));
  return {
    seconds,
    "MB of memory at the peak": Number(/peak memory (\d+) kB/.exec(stderr)?.[1]) / 1000,
    "MB stored": database.reduce((sum, name) => sum + statSync(join(home, name)).size, 0) / 1e6,
  };
}

try {
  const passing = projectThatMayFail(join(scratch, "passing"), CHECKS, false);
  const failing = projectThatMayFail(join(scratch, "failing"), CHECKS, true);
  const rounds = Array.from({ length: ROUNDS }, () => ({
    pass: verify(passing, "SATISFIED"),
    fail: verify(failing, "VIOLATED"),
  }));
  console.log(`${CHECKS} checks of one suite, all failing against all passing`);
  for (const cost of ["seconds", "MB of memory at the peak", "MB stored"] as const) {
    const [fail, pass] = [middle(rounds.map(({ fail }) => fail[cost])), middle(rounds.map(({ pass }) => pass[cost]))];
    const held = `${(fail / pass).toFixed(2)} times, so the target of ${TARGET} is ${judged(fail / pass <= TARGET)}`;
    console.log(`  ${fail.toFixed(1)} against ${pass.toFixed(1)} ${cost}; ${held}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
