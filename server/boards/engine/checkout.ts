import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "@/server/platform/errors";
import { childEnvironment } from "@/server/platform/processes/environment";
import { isFolder } from "./files";

export interface Checkout {
  /** The primary checkout's real path. */
  root: string;
  /** The git folder that all its worktrees share. */
  gitFolder: string;
}

/** Its callers are synchronous, and `platform/git` is not. */
export function askGit(cwd: string, ...args: string[]): SpawnSyncReturns<string> {
  const env: Record<string, string> = { ...childEnvironment(), LC_ALL: "C" };
  return spawnSync("git", args, { cwd, encoding: "utf8", maxBuffer: Infinity, env: env as NodeJS.ProcessEnv });
}

/** Agents ask from their lane worktrees, whose copies of a mission never count. */
export function primaryCheckout(folder: string): Checkout {
  const path = resolve(folder);
  if (!isFolder(path)) throw new InputError(`The folder ${path} does not exist.`);
  const { error, status, stdout, stderr } = askGit(path, "rev-parse", "--show-toplevel", "--git-common-dir");
  if (error) throw new InputError(`git could not be started in ${path}. Is git on the PATH?`);
  if (stderr.includes("not a git repository")) throw new InputError(`${path} is not a git repository.`);
  if (status !== 0) throw new InputError(`git cannot use ${path}: ${stderr.trim()}`);
  const [top = "", common = ""] = stdout.split("\n");
  const gitFolder = resolve(realpathSync.native(path), common);
  return { root: realpathSync.native(basename(gitFolder) === ".git" ? dirname(gitFolder) : top), gitFolder };
}

/** The refs that hold a branch, the local one first. Null when git cannot answer. */
export function refsOfBranch(root: string, branch: string): string[] | null {
  const { status, stdout } = askGit(root, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes");
  if (status !== 0) return null;
  return stdout.split("\n").filter((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "") === branch);
}
