import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Value as SqliteValue } from "@libsql/client";
import { sqliteClient } from "../sqlite";
import { BATCH_ROWS, batchLengths, sizeOfRow, type Store, type Value } from "./store";
import { quoted } from "./tables";

function valueOf(value: SqliteValue): Value {
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  return typeof value === "bigint" ? String(value) : value;
}

export function sqliteStore(file: string): Store {
  const client = sqliteClient(file);
  return {
    beginReading: async () => void (await client.execute("BEGIN")),
    beginWriting: async () => void (await client.execute("BEGIN IMMEDIATE")),
    async *batches(table) {
      const from = `FROM ${quoted(table.name)} WHERE rowid >= ? ORDER BY rowid LIMIT ?`;
      const columns = table.columns.map(({ name }) => quoted(name)).join();
      for (let next = 0; ;) {
        const { rows: ahead } = await client.execute(`SELECT rowid, ${sizeOfRow(table)} ${from}`, [next, BATCH_ROWS]);
        if (ahead.length === 0) return;
        for (const length of batchLengths(ahead.map((row) => Number(row[1])))) {
          const { rows } = await client.execute(`SELECT rowid, ${columns} ${from}`, [next, length]);
          next = Number(rows.at(-1)?.[0]) + 1;
          yield rows.map((row) => Array.from(row, valueOf).slice(1));
          // libSQL's statements are freed only between turns of the event loop.
          await yieldToOthers();
        }
      }
    },
    query: async (sql, values) => (await client.execute(sql, values)).rows,
    placeholder: () => "?",
    async commit() {
      await client.execute("COMMIT");
      // So that the one file holds it all.
      await client.execute("PRAGMA wal_checkpoint(TRUNCATE)");
    },
    async close() {
      // A closed connection lingers until it is collected. This call ends by rolling back.
      await client.executeMultiple("");
      client.close();
    },
  };
}
