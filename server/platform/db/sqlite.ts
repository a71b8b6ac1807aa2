import { existsSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createClient, type Client } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { lock } from "proper-lockfile";
import { codeOf, InputError } from "../errors";
import type { Connection } from "./connection";
import { Prisma, PrismaClient, type Event } from "./generated/client";
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY } from "./migrations";
import { PATIENCE_MS } from "./outage";

const EVENT_COLUMNS = ["chainId", "seq", "kind", "at", "actor", "previous", "hash", "data"] as const;

/** SQLite copies a JSON list of rows several times over, so an event of this size is inserted alone. */
const LARGE_EVENT_CHARACTERS = 1_000_000;

export function sqliteClient(file: string, timeout: number = PATIENCE_MS): Client {
  return createClient({ url: pathToFileURL(file).href, timeout });
}

/** A connection of its own for as long as `work` lasts. */
export async function withSqlite<T>(file: string, work: (client: Client) => Promise<T>, timeout?: number): Promise<T> {
  const client = sqliteClient(file, timeout);
  return work(client).finally(() => client.close());
}

export function isDamaged(error: unknown): boolean {
  return /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error));
}

/** Brings the database up to date without the Prisma CLI. Safe when several processes start at once. */
async function migrate(file: string): Promise<void> {
  // SQLite's own busy timeout does not cover the switch to WAL, hence a lock beside the file.
  const retries = { retries: 400, minTimeout: 20, maxTimeout: 100 };
  const release = await lock(file, { realpath: false, retries });
  try {
    // SQLite would let others read it, and gives its journals the same mode.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
    await withSqlite(file, async (client) => {
      await client.execute("PRAGMA journal_mode = WAL");
      await client.execute(CREATE_HISTORY);
      for (const script of pendingMigrations("prisma/migrations", (await client.execute(READ_HISTORY)).rows)) {
        const transaction = await client.transaction("write");
        await transaction.executeMultiple(script);
        await transaction.commit();
      }
    });
  } finally {
    await release();
  }
}

export async function openSqlite(file: string): Promise<Connection> {
  try {
    await migrate(file);
  } catch (error) {
    if (!isDamaged(error)) throw error;
    throw new InputError(`${file} is damaged or is not a database. Restore it, or set ONUS_HOME to another folder.`);
  }
  const client = new PrismaClient({
    adapter: new PrismaLibSql({ url: pathToFileURL(file).href, timeout: PATIENCE_MS }),
  });
  return {
    kind: "sqlite",
    name: `SQLite in ${file}`,
    client,
    qualified: (name) => `"${name}"`,
    // A transaction's first write does this.
    serialise: () => Promise.resolve(),
    async insertEvents(transaction, events) {
      const isLarge = ({ data }: Event): boolean => data.length > LARGE_EVENT_CHARACTERS;
      const rowOf = (event: Event): (string | number)[] => EVENT_COLUMNS.map((column) => event[column]);
      for (const event of events.filter(isLarge))
        await transaction.$executeRaw`
          INSERT INTO "Event" ("chainId", "seq", "kind", "at", "actor", "previous", "hash", "data")
          VALUES (${Prisma.join(rowOf(event))})`;
      const rows = events.filter((event) => !isLarge(event)).map(rowOf);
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
