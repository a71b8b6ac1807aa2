import { statfs } from "node:fs/promises";
import { codeOf, InputError } from "./errors";
import { MEGABYTE } from "./read-file";

export const DISK_FULL = "The disk is full. What was stored before is safe. Free some space, and try again.";

/** As Node, git and other programs, SQLite and PostgreSQL each put it. */
const NO_SPACE =
  /\b(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)\b|No space left on device|Disk quota exceeded|database or disk is full/;

export function speaksOfFullDisk(text: string): boolean {
  return NO_SPACE.test(text);
}

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof InputError) return false;
  return speaksOfFullDisk(`${codeOf(error)} ${error.message}`) || isDiskFull(error.cause);
}

/** A full disk is the user's to mend, and no fault in Onus. Any other error is returned as it is. */
export function withFullDiskExplained(error: unknown): unknown {
  return isDiskFull(error) ? new InputError(DISK_FULL) : error;
}

export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

const NO_ROOM = MEGABYTE / 4;
/** A compiler removes what it could not finish, and so leaves some room behind. */
const LITTLE_ROOM = 1024 * MEGABYTE;

/** For a command that failed. If that was for want of disk space, it must not count against the source. */
export async function assertDiskHadRoom(folder: string, output: string): Promise<void> {
  if ((await freeBytes(folder)) < (speaksOfFullDisk(output) ? LITTLE_ROOM : NO_ROOM)) throw new InputError(DISK_FULL);
}
