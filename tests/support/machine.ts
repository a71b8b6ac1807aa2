import { spawnSync } from "node:child_process";

/** Set by `npm run test:full`. */
export const isFullRun = Boolean(process.env.TEST_FULL);

/** For `it.skipIf(lacks("python3"))`. CI must have every program, so nothing is skipped there. */
export function lacks(program: string, ...probe: string[]) {
  const missing = spawnSync(program, probe.length > 0 ? probe : ["--version"], { stdio: "ignore" }).status !== 0;
  if (missing && !process.env.CI) console.warn(`Skipping the tests that need ${program}, which does not run here.`);
  return missing && !process.env.CI;
}

export const lacksSandbox = () => lacks("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true");
