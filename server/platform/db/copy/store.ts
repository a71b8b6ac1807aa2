import { MEGABYTE } from "../../read-file";
import { quoted, type Table } from "./tables";

/** As SQLite holds it: a boolean is 0 or 1, and a time is ISO 8601. */
export type Value = string | number | Buffer | null;

/** A database as plain rows, on a connection of its own. */
export interface Store {
  /** Every read from here on sees the database as it is now. */
  beginReading(): Promise<void>;
  /** Keeps other writers out until `commit`. */
  beginWriting(tables: readonly Table[]): Promise<void>;
  batches(table: Table): AsyncIterable<Value[][]>;
  query(sql: string, values?: Value[]): Promise<readonly unknown[]>;
  /** How SQL names the nth value of a query, counted from 1. */
  placeholder: (place: number) => string;
  commit(): Promise<void>;
  /** Takes back what was not committed. */
  close(): Promise<void>;
}

export const BATCH_ROWS = 500;
const BATCH_BYTES = 4 * MEGABYTE;

/** An SQL expression. One row may hold a whole standard, so a count of rows alone would not bound memory. */
export function sizeOfRow({ columns }: Table): string {
  const large = columns.filter(({ type }) => type === "TEXT" || type === "BLOB");
  return ["0", ...large.map(({ name }) => `coalesce(octet_length(${quoted(name)}), 0)`)].join(" + ");
}

/** Divides rows of these sizes into batches, and gives the length of each. */
export function* batchLengths(sizes: readonly number[]): Generator<number> {
  let [length, bytes] = [0, 0];
  for (const [index, size] of sizes.entries()) {
    [length, bytes] = [length + 1, bytes + size];
    if (bytes < BATCH_BYTES && index < sizes.length - 1) continue;
    yield length;
    [length, bytes] = [0, 0];
  }
}

export function insertion({ name, columns }: Table, rows: number, placeholder: (place: number) => string): string {
  const tuples = Array.from({ length: rows }, (_, row) =>
    columns.map((_, column) => placeholder(row * columns.length + column + 1)).join(),
  );
  return `INSERT INTO ${quoted(name)} (${columns.map((each) => quoted(each.name)).join()}) VALUES (${tuples.join("),(")})`;
}
