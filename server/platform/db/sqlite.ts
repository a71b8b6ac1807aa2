import { existsSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { lock } from "proper-lockfile";
import { InputError } from "../errors";
import type { Connection } from "./connection";
import { PrismaClient, type Event } from "./generated/client";
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY } from "./migrations";
import { PATIENCE_MS } from "./outage";

const EVENT_COLUMNS = ["chainId", "seq", "kind", "at", "actor", "previous", "hash", "data"] as const;

/** Brings the database up to date without the Prisma CLI. Safe when several processes start at once. */
async function migrate(file: string, url: string): Promise<void> {
  // SQLite's own busy timeout does not cover the switch to WAL, hence a lock beside the file.
  const retries = { retries: 400, minTimeout: 20, maxTimeout: 100 };
  const release = await lock(file, { realpath: false, retries });
  try {
    // SQLite would let others read it, and gives its journals the same mode.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
    const client = createClient({ url, timeout: PATIENCE_MS });
    try {
      await client.execute("PRAGMA journal_mode = WAL");
      await client.execute(CREATE_HISTORY);
      for (const script of pendingMigrations("prisma/migrations", (await client.execute(READ_HISTORY)).rows)) {
        const transaction = await client.transaction("write");
        await transaction.executeMultiple(script);
        await transaction.commit();
      }
    } finally {
      client.close();
    }
  } finally {
    await release();
  }
}

export async function openSqlite(file: string): Promise<Connection> {
  const url = pathToFileURL(file).href;
  try {
    await migrate(file, url);
  } catch (error) {
    if (!(error instanceof Error && "code" in error && /^SQLITE_(NOTADB|CORRUPT)/.test(String(error.code))))
      throw error;
    throw new InputError(`${file} is damaged or is not a database. Restore it, or set ONUS_HOME to another folder.`);
  }
  const client = new PrismaClient({ adapter: new PrismaLibSql({ url, timeout: PATIENCE_MS }) });
  return {
    kind: "sqlite",
    name: `SQLite in ${file}`,
    client,
    qualified: (name) => `"${name}"`,
    // A transaction's first write does this.
    serialise: () => Promise.resolve(),
    async insertEvents(transaction, events) {
      const rows = events.map((event) => EVENT_COLUMNS.map((column) => event[column]));
      await transaction.$executeRaw`
        INSERT INTO "Event" ("chainId", "seq", "kind", "at", "actor", "previous", "hash", "data")
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6, value ->> 7
        FROM json_each(${JSON.stringify(rows)})`;
    },
    async eventsOfKinds({ chainId, kinds, upTo, most = -1 }) {
      // Left to itself, SQLite walks the whole chain by its primary key.
      const rows = await client.$queryRaw<Event[]>`
        SELECT * FROM "Event" INDEXED BY "Event_kind_chainId_seq_idx"
        WHERE "kind" IN (SELECT value FROM json_each(${JSON.stringify(kinds)}))
          AND "chainId" = ${chainId} AND "seq" <= ${upTo}
        ORDER BY "seq" DESC LIMIT ${most}`;
      return rows.map((row) => ({ ...row, seq: Number(row.seq) }));
    },
    containing: (word) => ({ contains: word }),
    // There is one writer at a time.
    skipLocked: "",
  };
}
