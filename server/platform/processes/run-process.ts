import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { CommandResult } from "./command-result";

export const MAX_OUTPUT_CHARACTERS = 50_000;
/** How long to wait for a pipe that an escaped process holds open. */
const PIPE_GRACE_MS = 1000;
const WATCH_MS = 100;

/** What a shell reports when a program never gave its own answer. */
const NO_ANSWER: Record<number, string> = {
  126: "could not be started",
  127: "was not found",
  129: "was hung up on",
  130: "was interrupted",
  137: "was killed",
  141: "was cut off by a closed pipe",
  143: "was terminated",
};

/** Keeps the start and the end of a stream, where the command and its failure are. */
class BoundedText {
  private head = "";
  private tail = "";
  private length = 0;

  add(text: string): void {
    const half = MAX_OUTPUT_CHARACTERS / 2;
    const room = half - this.head.length;
    this.length += text.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-half);
  }

  toString(): string {
    const omitted = this.length - this.head.length - this.tail.length;
    return stripVTControlCharacters(
      `${this.head}${omitted > 0 ? `\n[${omitted} characters left out]\n` : ""}${this.tail}`,
    );
  }
}

export interface ProcessOptions {
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
  timeoutSeconds: number;
  /** A shorter limit, in seconds from the start, that may be known only later. */
  shortenTo?: Promise<number>;
  /** Is asked now and then. What it returns stops the program, and completes "the command …". */
  overLimit?: () => string | null;
  signal: AbortSignal;
  input?: string;
  onStart?: (pid: number) => void;
  /** Is given what the program writes to file descriptor 3. */
  onStatus?: (text: string) => void;
}
export type ProcessResult = Omit<CommandResult, "command" | "sandboxed"> & { stdout: string };

/** With `pipefail`, a failure behind a pipe is a failure. */
export function shellArgv(command: string): [string, ...string[]] {
  return ["bash", "--noprofile", "--norc", "-o", "pipefail", "-c", command];
}

/** Runs a program in a process group of its own, and leaves none of that group behind. Throws only when aborted. */
export async function runProcess({
  argv,
  cwd,
  env,
  timeoutSeconds,
  shortenTo,
  overLimit,
  signal,
  input,
  onStart,
  onStatus,
}: ProcessOptions): Promise<ProcessResult> {
  signal.throwIfAborted();
  const started = performance.now();
  const [program, ...args] = argv;
  const child = spawn(program, args, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", onStatus ? "pipe" : "ignore"],
  }) as ChildProcessWithoutNullStreams;
  if (child.pid) onStart?.(child.pid);
  child.stdio[3]?.on("data", (bytes: Buffer) => onStatus?.(bytes.toString()));
  const [output, stdout] = [new BoundedText(), new BoundedText()];
  child.stdout.setEncoding("utf8").on("data", (text: string) => [output, stdout].forEach((each) => each.add(text)));
  child.stderr.setEncoding("utf8").on("data", (text: string) => output.add(text));
  // A program need not read its input.
  child.stdin.on("error", () => undefined).end(input);

  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has already ended.
    }
  };
  let fault: string | undefined;
  let limit = timeoutSeconds;
  void shortenTo?.then((seconds) => (limit = Math.min(limit, seconds)));
  const timer = setInterval(() => {
    fault ??= performance.now() - started >= limit * 1000 ? `timed out after ${limit} s` : (overLimit?.() ?? undefined);
    if (fault) killGroup();
  }, WATCH_MS);
  signal.addEventListener("abort", killGroup);
  const closed = new Promise((resolve) => child.once("close", resolve));
  await new Promise<void>((resolve) => {
    child.once("exit", () => resolve());
    child.once("error", (error) => {
      fault = `could not be started (${error.message})`;
      resolve();
    });
  });
  clearInterval(timer);
  signal.removeEventListener("abort", killGroup);
  killGroup();
  await Promise.race([closed, delay(PIPE_GRACE_MS, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  signal.throwIfAborted();

  const exitCode = fault ? null : child.exitCode;
  if (child.signalCode && /^SIG(KILL|TERM|PIPE|HUP|INT)$/.test(child.signalCode))
    fault ??= `was stopped by ${child.signalCode}`;
  fault ??= NO_ANSWER[exitCode ?? 0];
  const failure = exitCode === null ? `crashed with ${child.signalCode}` : `exited with ${exitCode}`;
  return {
    outcome: fault ? "ERROR" : exitCode === 0 ? "PASSED" : "FAILED",
    ending: fault ?? (exitCode === 0 ? "passed" : failure),
    exitCode,
    output: output.toString(),
    stdout: stdout.toString(),
    durationMs: Math.round(performance.now() - started),
  };
}
