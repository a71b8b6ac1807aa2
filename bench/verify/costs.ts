import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";

const resultSchema = z.object({ constraints: z.array(z.object({ status: z.string() })) });

export type Costs = Record<"seconds" | "MB of memory at the peak" | "MB stored", number>;

/** One `onus verify` with an empty data folder. A quick wrong answer is no result. */
export function verifyCosts(scratch: string, root: string, count: number, status: string): Costs {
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
  if (found.length !== count) throw new Error(`${found.length} provisions were ${status}, and not ${count}.`);
  const database = readdirSync(home).filter((name) => /^onus\.db(-wal)?$/.test(name));
  return {
    seconds,
    "MB of memory at the peak": (Number(/peak memory (\d+) kB/.exec(stderr)?.[1]) * 1024) / 1e6,
    "MB stored": database.reduce((sum, name) => sum + statSync(join(home, name)).size, 0) / 1e6,
  };
}
