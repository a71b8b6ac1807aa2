import { randomUUID } from "node:crypto";
import { execa } from "execa";
import { LANGUAGES } from "./languages";
import type { Subject } from "./task";

const TIMEOUT_MS = 20_000;

/**
 * Executes the source, using nothing of Onus and none of the project's own checks.
 * The source is the coder's, so it gets none of the environment's keys.
 */
export async function meetsProvisions(folder: string, subject: Subject): Promise<boolean> {
  const { interpreter, script, print } = LANGUAGES[subject.language];
  const [program, ...args] = interpreter;
  // Source that exits with 0 on import must not pass, so the last line proves that the assertions ran.
  const proof = randomUUID();
  const result = await execa(program, args, {
    cwd: folder,
    input: script(subject.module, ".", `${subject.hidden}\n${print(proof)}`),
    extendEnv: false,
    env: { NODE_ENV: "production", PATH: process.env.PATH },
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    reject: false,
  });
  if (result.code === "ENOENT") throw new Error(`The independent check needs ${program} on the PATH.`);
  return result.exitCode === 0 && result.stdout.includes(proof);
}
