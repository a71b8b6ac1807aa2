import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createClient, type Client, type Transaction } from "@libsql/client";
import { lock } from "proper-lockfile";
import { sha256 } from "@/server/base/digest";
import { InputError } from "@/server/base/errors";
import { packagePath } from "@/server/base/folders";

export const BUSY_TIMEOUT_MS = 30_000;

const LEDGER = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL, "checksum" TEXT NOT NULL, "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL, "logs" TEXT, "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp, "applied_steps_count" INTEGER NOT NULL DEFAULT 0)`;

async function pendingMigrations(client: Client): Promise<string[]> {
  const shipped = readdirSync(packagePath("prisma/migrations"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const { rows } = await client.execute('SELECT "migration_name" FROM "_prisma_migrations"');
  const applied = rows.map((row) => String(row.migration_name));
  const unknown = applied.find((name) => !shipped.includes(name));
  if (unknown) throw new InputError(`This database was written by a newer Onus (migration ${unknown}). Upgrade Onus.`);
  return shipped.filter((name) => !applied.includes(name));
}

async function applyMigration(transaction: Transaction, name: string): Promise<void> {
  const sql = readFileSync(packagePath("prisma/migrations", name, "migration.sql"), "utf8");
  await transaction.executeMultiple(sql);
  await transaction.execute({
    sql: `INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
          VALUES (?, ?, ?, current_timestamp, 1)`,
    args: [randomUUID(), sha256(sql), name],
  });
  await transaction.commit();
}

/** Brings the database up to date without the Prisma CLI. Safe when several processes start at once. */
export async function migrate(file: string, url: string): Promise<void> {
  // SQLite's own busy timeout does not cover the switch to WAL, hence a lock beside the file.
  const retries = { retries: 400, minTimeout: 20, maxTimeout: 100 };
  const release = await lock(file, { realpath: false, retries });
  try {
    const client = createClient({ url, timeout: BUSY_TIMEOUT_MS });
    try {
      await client.execute("PRAGMA journal_mode = WAL");
      await client.execute(LEDGER);
      for (const name of await pendingMigrations(client)) await applyMigration(await client.transaction("write"), name);
    } finally {
      client.close();
    }
  } finally {
    await release();
  }
}
