import { DISK_FULL, freeBytes, speaksOfFullDisk } from "@/server/base/disk-full";
import { InputError } from "@/server/base/errors";
import { MEGABYTE } from "@/server/base/read-file";
import type { ProcessResult } from "./run-process";

const NO_ROOM = MEGABYTE / 4;
/** A compiler removes what it could not finish, and so leaves some room behind. */
const LITTLE_ROOM = 1024 * MEGABYTE;

/** A command that failed for want of disk space says nothing of the source, and must not count against it. */
export async function assertNotStarved({ outcome, output }: ProcessResult, folder: string): Promise<void> {
  if (outcome === "PASSED") return;
  if ((await freeBytes(folder)) < (speaksOfFullDisk(output) ? LITTLE_ROOM : NO_ROOM)) throw new InputError(DISK_FULL);
}
