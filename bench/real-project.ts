import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import { judged } from "./timing";

const settingsSchema = z.looseObject({
  suites: z.record(z.string(), z.object({ command: z.string(), report: z.string() })),
  normative_counterexamples: z.array(z.unknown()).default([]),
});

export interface Timed {
  seconds: number;
  stdout: string;
}

/** The spare checkout that a benchmark was given, with its `onus.json`. */
export class RealProject {
  readonly root: string;
  readonly settings: z.infer<typeof settingsSchema>;
  readonly rounds = Number(process.argv[3] ?? 3);

  constructor() {
    this.root = process.argv[2] ?? "";
    if (this.root === "") {
      console.log("Skipped: it needs --project FOLDER.");
      process.exit(0);
    }
    this.settings = settingsSchema.parse(parse(readFileSync(join(this.root, "onus.json"), "utf8")));
  }

  private timed(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): Timed {
    const start = performance.now();
    const { stdout } = spawnSync(program, args, { cwd: this.root, env, encoding: "utf8", maxBuffer: Infinity });
    return { seconds: (performance.now() - start) / 1000, stdout };
  }

  onus(home: string, ...args: string[]): Timed {
    return this.timed(process.execPath, [packagePath("bin/onus.mjs"), ...args, "--json"], {
      ...process.env,
      ONUS_HOME: home,
    });
  }

  bareSuites(): number {
    const suites = Object.values(this.settings.suites);
    const seconds = suites.reduce((sum, { command }) => sum + this.timed("bash", ["-c", command]).seconds, 0);
    for (const { report } of suites) rmSync(join(this.root, report), { recursive: true, force: true });
    return seconds;
  }
}

export function showAgainst(suite: number, what: string, seconds: number, most: number): void {
  const ratio = seconds / suite;
  console.log(
    `${what}: ${seconds.toFixed(2)} s, ${ratio.toFixed(2)} times the suite (${most} is ${judged(ratio <= most)})`,
  );
}
