import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { InputError } from "@/server/base/errors";
import { homeFolder } from "@/server/base/folders";
import { PrismaClient, type Prisma } from "./generated/client";
import { BUSY_TIMEOUT_MS, migrate } from "./migrate";

export type Transaction = Prisma.TransactionClient;
export type { Event as EventRow, Project as ProjectRow, Run as RunRow } from "./generated/client";

// The dashboard's bundle and the worker share a process. libSQL blocks while it waits for a lock,
// so a second connection there would wait on the first for ever.
const shared = globalThis as { onusDatabase?: Promise<PrismaClient> };

async function open(): Promise<PrismaClient> {
  const file = join(homeFolder(), "onus.db");
  const url = pathToFileURL(file).href;
  try {
    await migrate(file, url);
  } catch (error) {
    if (!(error instanceof Error && "code" in error && /^SQLITE_(NOTADB|CORRUPT)/.test(String(error.code))))
      throw error;
    throw new InputError(`${file} is damaged or is not a database. Restore it, or set ONUS_HOME to another folder.`);
  }
  return new PrismaClient({ adapter: new PrismaLibSql({ url, timeout: BUSY_TIMEOUT_MS }) });
}

export function database(): Promise<PrismaClient> {
  return (shared.onusDatabase ??= open());
}

/** `work` must begin with a write: SQLite cannot upgrade a read once another process has written. */
export async function transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
  return (await database()).$transaction(work, { maxWait: 2 * BUSY_TIMEOUT_MS, timeout: 4 * BUSY_TIMEOUT_MS });
}
