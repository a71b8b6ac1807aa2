import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { isDiskFull } from "./disk-full";
import { InputError } from "./errors";

/** Writes a file that the user named. It appears whole or not at all, and one that was there stays until then. */
export async function writeUserFile(
  path: string,
  pieces: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
  options: { mode?: number; flush?: boolean } = {},
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft, { ...options, flags: "wx" }));
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
    throw new InputError(`${path} cannot be written (${isDiskFull(error) ? "the disk is full" : String(error.code)}).`);
  }
}
