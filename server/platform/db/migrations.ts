import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { sha256 } from "../digest";
import { InputError } from "../errors";
import { packagePath } from "../folders";

export const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL, "checksum" TEXT NOT NULL, "finished_at" TIMESTAMP,
  "migration_name" TEXT NOT NULL, "logs" TEXT, "rolled_back_at" TIMESTAMP,
  "started_at" TIMESTAMP NOT NULL DEFAULT current_timestamp, "applied_steps_count" INTEGER NOT NULL DEFAULT 0)`;

export const READ_HISTORY = 'SELECT "migration_name" FROM "_prisma_migrations"';

/** The script of each migration in `folder` that has not been applied. Each ends by recording itself. */
export function pendingMigrations(folder: string, history: readonly Record<string, unknown>[]): string[] {
  const applied = history.map((row) => String(row.migration_name));
  const shipped = readdirSync(packagePath(folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const unknown = applied.find((name) => !shipped.includes(name));
  if (unknown) throw new InputError(`This database was written by a newer Onus (migration ${unknown}). Upgrade Onus.`);
  return shipped
    .filter((name) => !applied.includes(name))
    .map((name) => {
      const sql = readFileSync(packagePath(folder, name, "migration.sql"), "utf8");
      return `${sql}
        INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
        VALUES ('${randomUUID()}', '${sha256(sql)}', '${name}', current_timestamp, 1);`;
    });
}
