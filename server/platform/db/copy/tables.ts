import type { Client } from "@libsql/client";
import { z } from "zod";

export interface Column {
  name: string;
  /** As SQLite's migrations declare it: TEXT, INTEGER, BOOLEAN, DATETIME or BLOB. */
  type: string;
}

export interface Table {
  name: string;
  columns: Column[];
  key: string[];
}

const namedSchema = z.array(z.object({ name: z.string() }));
const columnsSchema = z.array(z.object({ name: z.string(), type: z.string(), pk: z.number() }));

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Every table of a migrated SQLite database, each after those that it refers to. PostgreSQL's are their twins. */
export async function tablesOf(sqlite: Client): Promise<Table[]> {
  const namesFrom = async (sql: string, ...args: string[]): Promise<string[]> =>
    namedSchema.parse((await sqlite.execute(sql, args)).rows).map(({ name }) => name);
  const [seen, tables] = [new Set<string>(), new Array<Table>()];
  const visit = async (name: string): Promise<void> => {
    if (seen.has(name)) return;
    seen.add(name);
    for (const parent of await namesFrom('SELECT "table" AS name FROM pragma_foreign_key_list(?)', name))
      await visit(parent);
    const columns = columnsSchema.parse((await sqlite.execute("SELECT * FROM pragma_table_info(?)", [name])).rows);
    const key = columns.filter(({ pk }) => pk > 0).sort((one, other) => one.pk - other.pk);
    tables.push({ name, columns, key: key.map((column) => column.name) });
  };
  const own = "name NOT GLOB 'sqlite_*' AND name != '_prisma_migrations'";
  for (const name of await namesFrom(`SELECT name FROM sqlite_master WHERE type = 'table' AND ${own}`))
    await visit(name);
  return tables;
}
