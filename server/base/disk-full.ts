import { statfs } from "node:fs/promises";
import { InputError } from "./errors";

export const DISK_FULL = "The disk is full. What was stored before is safe. Free some space, and try again.";

/** As Node, git and other programs, SQLite and PostgreSQL each put it. */
const NO_SPACE =
  /\b(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)\b|No space left on device|Disk quota exceeded|database or disk is full/;

export function speaksOfFullDisk(text: string): boolean {
  return NO_SPACE.test(text);
}

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof InputError) return false;
  return speaksOfFullDisk(`${"code" in error ? String(error.code) : ""} ${error.message}`) || isDiskFull(error.cause);
}

/** A full disk is the user's to mend, and no fault in Onus. Any other error is returned as it is. */
export function withFullDiskExplained(error: unknown): unknown {
  return isDiskFull(error) ? new InputError(DISK_FULL) : error;
}

export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}
