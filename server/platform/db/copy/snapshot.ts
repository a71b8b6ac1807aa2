import { existsSync } from "node:fs";
import { sep } from "node:path";
import type { Client } from "@libsql/client";
import { codeOf, InputError } from "../../errors";
import type { Target } from "../connection";
import { isDamaged, withSqlite } from "../sqlite";
import { copyDatabase } from "./copy";

// A snapshot is an SQLite file, whichever database it was taken of. So the migrations bring an old one up to date.

const WAIT_FOR_OTHERS_MS = 1000;

function assertExists(database: string): void {
  if (!existsSync(database)) throw new InputError(`There is no database at ${database}. Check ONUS_HOME.`);
}

function refuseDamaged(database: string): (error: unknown) => never {
  return (error) => {
    throw isDamaged(error)
      ? new InputError(`${database} is damaged or is not a database, so it cannot be copied.`)
      : error;
  };
}

/** Writes the database as of one moment to `file`, while others go on using it. */
export async function takeSnapshot(of: Target, file: string): Promise<void> {
  if (of.kind === "postgres") return copyDatabase({ from: of, to: { kind: "sqlite", file } });
  assertExists(of.file);
  await withSqlite(of.file, (client) => client.execute("VACUUM INTO ?", [file])).catch(refuseDamaged(of.file));
}

/** A snapshot of an embedded database that no other process has open, or can open until `work` has ended. */
export async function withLastSnapshot(database: string, file: string, work: () => Promise<void>): Promise<void> {
  assertExists(database);
  const lockAndCopy = async (client: Client): Promise<void> => {
    await client.executeMultiple("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT").catch((error: unknown) => {
      if (codeOf(error) !== "SQLITE_BUSY") refuseDamaged(database)(error);
      throw new InputError(
        `Another process has ${database} open, and what it writes would be left behind. Stop "onus serve" and every run first.`,
        "CONFLICT",
      );
    });
    await client.execute("VACUUM INTO ?", [file]).catch(refuseDamaged(database));
    await work();
  };
  await withSqlite(database, lockAndCopy, WAIT_FOR_OTHERS_MS);
}

/** The keys that have sealed its trails. */
export async function signersIn(file: string): Promise<string[]> {
  const { rows } = await withSqlite(file, (client) => client.execute('SELECT DISTINCT "publicKey" FROM "Seal"'));
  return rows.map(({ publicKey }) => String(publicKey));
}

/** Points the projects that lay in one folder at another. Events keep the path that was true for them. */
export async function relocateProjects(file: string, from: string, to: string): Promise<void> {
  const sql = 'UPDATE "Project" SET "path" = :to || substr("path", length(:from) + 1) WHERE instr("path", :from) = 1';
  await withSqlite(file, (client) => client.execute(sql, { from: from + sep, to: to + sep }));
}
