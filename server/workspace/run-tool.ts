import { execFile, type ExecFileException } from "node:child_process";
import { onExit } from "signal-exit";
import { messageOf } from "@/server/base/errors";
import { MEGABYTE } from "@/server/base/read-file";

export interface ToolOptions {
  cwd?: string;
  /** In place of this process's own. */
  env?: Record<string, string>;
  input?: string | Uint8Array;
  timeoutMs?: number;
}

export interface ToolFailure {
  /** What the tool wrote to standard error, or else how it ended. */
  reason: string;
  /** The program is missing, or the folder is. */
  notFound: boolean;
}

export type ToolResult = { stdout: Buffer; failure?: undefined } | { failure: ToolFailure };

function endingOf(error: ExecFileException | null, command: string): string {
  if (!error || error.killed) return `Command timed out: ${command}`;
  if (typeof error.code === "string") return error.message;
  return `Command ${error.signal ? `was killed with ${error.signal}` : `failed with exit code ${error.code}`}: ${command}`;
}

/**
 * Runs a program that Onus itself relies on, such as git, and stops it should Onus end first.
 * Every run starts some twenty of these, and execa takes longer to load and to call than most take to run.
 */
export function runTool(program: string, args: readonly string[], options: ToolOptions = {}): Promise<ToolResult> {
  const { cwd, env, input, timeoutMs: timeout } = options;
  const settings = { cwd, env: env as NodeJS.ProcessEnv | undefined, timeout, maxBuffer: 512 * MEGABYTE };
  return new Promise<ToolResult>((resolve) => {
    const child = execFile(program, args, { ...settings, encoding: "buffer" }, (error, stdout, stderr) => {
      forget();
      // Stopped for time, a program may yet exit with 0, and its output be cut short.
      if (!error && !child.killed) return resolve({ stdout });
      const reason = stderr.toString().trim() || endingOf(error, [program, ...args].join(" "));
      resolve({ failure: { reason, notFound: error?.code === "ENOENT" } });
    });
    const forget = onExit(() => void child.kill());
    // A program need not read its input.
    child.stdin?.on("error", () => undefined).end(input);
  }).catch((error: unknown) => ({ failure: { reason: messageOf(error), notFound: false } }));
}
