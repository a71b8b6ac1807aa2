import { execa } from "execa";
import { InputError } from "@/server/base/errors";
import { MEGABYTE } from "@/server/base/read-file";
import { childEnvironment } from "./environment";

export class GitError extends Error {
  constructor(
    command: string,
    readonly stderr: string,
  ) {
    super(`git ${command} failed: ${stderr}`);
  }
}

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  timeoutMs?: number;
}

/** Settings under which git would start a program of the repository's choosing. */
const RUN_NOTHING = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];

export async function gitBytes(
  cwd: string,
  args: string[],
  { input = "", env, timeoutMs }: GitOptions = {},
): Promise<Buffer> {
  const result = await execa("git", [...RUN_NOTHING, ...args], {
    cwd,
    input,
    timeout: timeoutMs,
    // Without optional locks, reading a checkout never rewrites its index.
    env: { ...childEnvironment(), GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C", ...env },
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 512 * MEGABYTE,
    reject: false,
  });
  if (result.code === "ENOENT") throw new InputError(`git could not be started in ${cwd}. Is git on the PATH?`);
  if (result.failed) {
    throw new GitError(args[0] ?? "", Buffer.from(result.stderr).toString().trim() || (result.shortMessage ?? ""));
  }
  return Buffer.from(result.stdout);
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, "");
}

/** The fields of output written with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split("\0").filter(Boolean);
}
