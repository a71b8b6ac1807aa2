import { InputError } from "../../errors";
import { openDatabase } from "../client";
import type { Target } from "../connection";
import { withSqlite } from "../sqlite";
import { sqliteStore } from "./sqlite-store";
import { insertion, type Store } from "./store";
import { quoted, tablesOf } from "./tables";

/** A server fills these merely by running or refusing an upload, so they do not make a database one that is in use. */
const INCIDENTAL = ["Secret", "SignInAttempt", "Job", "Receipt"];

export interface Copy {
  from: Target;
  to: Target;
  /** Completes the refusal of a database that holds data. */
  remedy?: string;
  /** The last step before the commit. If it fails, no row is kept. */
  beforeCommit?: () => Promise<void>;
}

async function withStore<T>(target: Target, work: (store: Store) => Promise<T>): Promise<T> {
  const store =
    target.kind === "sqlite"
      ? sqliteStore(target.file)
      : await (await import("./postgres-store")).postgresStore(target.url);
  return work(store).finally(() => store.close());
}

/** Migrates both, and copies every row as of one moment into a database that holds none. All of them arrive, or none. */
export async function copyDatabase({ from, to, remedy, beforeCommit }: Copy): Promise<void> {
  await openDatabase(from);
  const { name } = await openDatabase(to);
  const embedded = [from, to].find((target) => target.kind === "sqlite");
  if (!embedded) throw new Error("One side of a copy must be SQLite.");
  const tables = await withSqlite(embedded.file, tablesOf);
  await withStore(to, async (sink) => {
    await sink.beginWriting(tables);
    for (const table of tables) {
      if (INCIDENTAL.includes(table.name)) await sink.query(`DELETE FROM ${quoted(table.name)}`);
      else if ((await sink.query(`SELECT 1 FROM ${quoted(table.name)} LIMIT 1`)).length > 0)
        throw new InputError(`${name} already holds data, and was left as it is. ${remedy}`, "CONFLICT");
    }
    await withStore(from, async (source) => {
      await source.beginReading();
      for (const table of tables)
        for await (const rows of source.batches(table))
          await sink.query(insertion(table, rows.length, sink.placeholder), rows.flat());
    });
    await beforeCommit?.();
    await sink.commit();
  });
}
