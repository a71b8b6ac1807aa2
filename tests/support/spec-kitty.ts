import { cpSync } from "node:fs";
import { delimiter, dirname, isAbsolute } from "node:path";
import { execa } from "execa";
import { frameProject } from "./project";
import { commit, git, newFolder } from "./repository";

/** `.ci/install-spec-kitty` prints the value for the variable. */
export const SPEC_KITTIES = (process.env.TEST_SPEC_KITTY || "spec-kitty").split(delimiter);

const WHO = { NAME: "test", EMAIL: "test@example.com" };
const QUIET = {
  SPEC_KITTY_ENABLE_SAAS_SYNC: "0",
  SPEC_KITTY_SYNC_DISABLE: "1",
  SPEC_KITTY_NO_UPGRADE_CHECK: "1",
  SPEC_KITTY_NO_NAG: "1",
  SPEC_KITTY_NON_INTERACTIVE: "1",
  COLUMNS: "400",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) => Object.entries(WHO).map(([key, value]) => [`GIT_${role}_${key}`, value])),
  ),
};

/** The real program, with a home of its own and no network. `init` is slow, so it runs once and each project is a copy. */
export async function setUpSpecKitty(program: string) {
  const home = newFolder();
  // Git calls the program by name, to merge status logs.
  const PATH = [...(isAbsolute(program) ? [dirname(program)] : []), process.env.PATH].join(delimiter);
  const run = async (cwd: string, ...args: string[]) => {
    const env = { ...QUIET, PATH, HOME: home, TMPDIR: home };
    const offline = ["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/"];
    return (await execa("bwrap", [...offline, program, ...args], { cwd, env, extendEnv: false })).stdout;
  };
  const template = frameProject();
  await run(template, "init", ".", "--ai", "claude", "--non-interactive");
  // It refuses to commit to main.
  git(commit(template, {}), "checkout", "-b", "work");
  return () => {
    const root = newFolder();
    cpSync(template, root, { recursive: true });
    return { root, specKitty: (...args: string[]) => run(root, ...args) };
  };
}
