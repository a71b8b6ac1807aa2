import { constants } from "node:os";
import { z } from "zod";
import { backUp } from "@/server/backup/back-up";
import type { Arrival } from "@/server/backup/check-trails";
import { moveToPostgres } from "@/server/backup/move";
import { restore } from "@/server/backup/restore";
import { MEGABYTE } from "@/server/platform/read-file";
import { plural } from "@/server/platform/words";
import { inform, print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional() });

// An exit removes the staging folder, which a signal's default action would leave.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.once(name, () => process.exit(128 + constants.signals[name]));

function warn(warnings: readonly string[]): void {
  for (const warning of warnings) inform(`warning: ${warning}`);
}

function printArrival(given: unknown, arrival: Arrival, verb: string): void {
  const { runs, database, trails, broken } = arrival;
  print(optionsSchema.parse(given), arrival, () =>
    [
      `${verb} ${plural(runs, "run")} to ${database}. Trails that verify: ${trails - broken.length} of ${trails}.`,
      ...broken.map(({ trail, faultAt, fault }) => `Trail ${trail} is broken at event ${faultAt}: ${fault}.`),
    ].join("\n"),
  );
  if (broken.length > 0) process.exitCode = 1;
}

export async function backupCommand(file: string, given: unknown): Promise<void> {
  const backup = await backUp(file);
  warn(backup.warnings);
  const size = `${(backup.bytes / MEGABYTE).toFixed(1)} MB`;
  print(
    optionsSchema.parse(given),
    backup,
    () => `Wrote ${backup.file} (${size}). Keep it as secret as the signing key.`,
  );
}

export async function restoreCommand(file: string, given: unknown): Promise<void> {
  const restoration = await restore(file);
  warn(restoration.warnings);
  printArrival(given, restoration, "Restored");
}

export async function moveDatabaseCommand(given: unknown): Promise<void> {
  printArrival(given, await moveToPostgres(), "Moved");
}
