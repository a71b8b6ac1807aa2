import { execa } from "execa";
import { caught, InputError } from "../errors";
import { childEnvironment } from "../processes/environment";
import { MEGABYTE } from "../read-file";

export class GitError extends Error {
  constructor(
    command: string,
    readonly stderr: string,
    readonly exitCode?: number,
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
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 512 * MEGABYTE,
    reject: false,
    extendEnv: false,
    // Without optional locks, reading a checkout never rewrites its index.
    env: { ...childEnvironment(), GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C", ...env },
  });
  const { failed, code, stdout, stderr, shortMessage = "", exitCode } = result;
  if (!failed) return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.length);
  if (code === "ENOENT") throw new InputError(`git could not be started in ${cwd}. Is git on the PATH?`);
  throw new GitError(args[0] ?? "", new TextDecoder().decode(stderr).trim() || shortMessage, exitCode);
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, "");
}

/** For a command of git whose exit code is its answer. */
export function succeeds(command: Promise<string>): Promise<boolean> {
  return command.then(() => true).catch(caught(GitError, () => false));
}

/** The fields of output written with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** Those of `paths` to which the project's `.gitattributes` give this value. */
export async function pathsWithAttribute(
  root: string,
  paths: readonly string[],
  attribute: string,
  value: string,
): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const fields = (await git(root, ["check-attr", "-z", "--stdin", attribute], { input: paths.join("\0") })).split("\0");
  return new Set(paths.filter((_, index) => fields[3 * index + 2] === value));
}

const SHA256_DIGITS = 64;

export function objectFormatOf(id: string): "sha1" | "sha256" {
  return id.length === SHA256_DIGITS ? "sha256" : "sha1";
}

/** What `git cat-file --batch` wrote: for each name that it was given, the content of that file, or else null. */
export function parseBatch(output: Buffer): (Buffer | null)[] {
  const contents: (Buffer | null)[] = [];
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1 || output.length;
    const [, type, size] = /^(?:\w+ )?(\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
    contents.push(type === "blob" ? output.subarray(start, start + Number(size)) : null);
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return contents;
}
