import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { layOutBoard, type BoardLayout } from "@/server/boards/engine/lay-out";

const OFFLINE = {
  SPEC_KITTY_ENABLE_SAAS_SYNC: "0",
  SPEC_KITTY_SYNC_DISABLE: "1",
  SPEC_KITTY_NO_UPGRADE_CHECK: "1",
  SPEC_KITTY_NO_NAG: "1",
};

/** Turns Spec Kitty's sync off, and puts `home` in place of the user's settings and login. */
export function environment(home: string): NodeJS.ProcessEnv {
  mkdirSync(home, { recursive: true });
  return { NODE_ENV: process.env.NODE_ENV, PATH: process.env.PATH, HOME: home, ...OFFLINE };
}

export function specKitty(home: string, cwd: string, args: string[]): SpawnSyncReturns<string> {
  return spawnSync("spec-kitty", args, { cwd, env: environment(home), encoding: "utf8", timeout: 120_000 });
}

/** A board in a repository that Spec Kitty takes for one of its projects. */
export function layOutProject(folder: string, layout: BoardLayout): Promise<{ root: string }> {
  mkdirSync(join(folder, ".kittify"), { recursive: true });
  writeFileSync(
    join(folder, ".kittify/config.yaml"),
    "vcs:\n  type: git\nagents:\n  available: []\nmission_type_activations:\n  - software-dev\n",
  );
  return layOutBoard(folder, layout);
}
