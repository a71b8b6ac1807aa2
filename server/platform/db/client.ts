import { join } from "node:path";
import { InputError } from "../errors";
import { homeFolder } from "../folders";
import type { Connection, Target, Transaction } from "./connection";
import type { PrismaClient } from "./generated/client";
import { PATIENCE_MS, rideOutOutage } from "./outage";

export type { Transaction } from "./connection";
export type { Job as JobRow, Prisma, Project as ProjectRow, Run as RunRow } from "./generated/client";

// The dashboard's bundle and the worker share a process. libSQL blocks while it waits for a lock,
// so a second connection there would wait on the first for ever.
const shared = globalThis as { onusDatabase?: Promise<Connection> };

export function embeddedTarget(): Extract<Target, { kind: "sqlite" }> {
  return { kind: "sqlite", file: join(homeFolder(), "onus.db") };
}

export function configuredTarget(): Target {
  const url = process.env.DATABASE_URL?.trim();
  if (!url) return embeddedTarget();
  if (/^postgres(ql)?:\/\//i.test(url)) return { kind: "postgres", url };
  throw new InputError("DATABASE_URL does not begin with postgresql://. Unset it to use the embedded database.");
}

/** Migrates it first. Only the driver that is needed is loaded. */
export async function openDatabase(target: Target): Promise<Connection> {
  if (target.kind === "postgres") return (await import("./postgres")).openPostgres(target.url);
  return (await import("./sqlite")).openSqlite(target.file);
}

export async function connection(): Promise<Connection> {
  return (shared.onusDatabase ??= openDatabase(configuredTarget()).catch((error: unknown) => {
    shared.onusDatabase = undefined;
    throw error;
  }));
}

export async function database(): Promise<PrismaClient> {
  return (await connection()).client;
}

type Work<T> = (transaction: Transaction) => Promise<T>;

/**
 * For work that touches one job alone, and begins with a write to its row. On PostgreSQL these run side by side.
 * `work` is repeated if the database goes away before it has ended.
 */
export async function transactOnJob<T>(work: Work<T>): Promise<T> {
  const client = await database();
  // After that, the commit may have arrived although its answer did not.
  let ended = false;
  const noted: Work<T> = async (transaction) => {
    const result = await work(transaction);
    ended = true;
    return result;
  };
  const limits = { maxWait: 2 * PATIENCE_MS, timeout: 4 * PATIENCE_MS };
  return rideOutOutage(
    () => client.$transaction(noted, limits),
    () => !ended,
  );
}

/** One at a time, across processes. `work` must begin with a write: SQLite cannot upgrade a read once another process has written. */
export async function transact<T>(work: Work<T>): Promise<T> {
  const { serialise } = await connection();
  return transactOnJob(async (transaction) => {
    await serialise(transaction);
    return work(transaction);
  });
}
