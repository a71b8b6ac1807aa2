import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { chmod, rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { isDiskFull } from "./disk-full";
import { codeOf, InputError } from "./errors";

/**
 * Writes a file that the user named. It appears whole or not at all, and one that was there stays until then and
 * gives it its permissions. No other user can read the draft, which a killed process leaves behind.
 */
export async function writeUserFile(
  path: string,
  pieces: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
  options: { mode?: number; flush?: boolean } = {},
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft, { ...options, mode: 0o600, flags: "wx" }));
    const former = await stat(path).catch(() => null);
    // Some file systems have no permissions to set.
    await chmod(draft, (options.mode ?? former?.mode ?? 0o666 & ~process.umask()) & 0o777).catch(() => undefined);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`${path} cannot be written (${isDiskFull(error) ? "the disk is full" : codeOf(error)}).`);
  }
}
