import pg from "pg";
import { SCHEMA } from "../postgres";
import { BATCH_ROWS, batchLengths, sizeOfRow, type Store, type Value } from "./store";
import { quoted, type Column } from "./tables";

function asInSqlite({ name, type }: Column): string {
  if (type === "BOOLEAN") return `${quoted(name)}::int`;
  return type === "DATETIME" ? `to_char(${quoted(name)}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"+00:00"')` : quoted(name);
}

export async function postgresStore(url: string): Promise<Store> {
  // A broken connection fails the next query.
  const client = new pg.Client({ connectionString: url, keepAlive: true }).on("error", () => undefined);
  await client.connect();
  const query = async (text: string, values?: Value[]): Promise<Value[][]> =>
    (await client.query<Value[]>({ text, values, rowMode: "array" })).rows;
  const begin = async (mode: string): Promise<void> =>
    void (await query(`BEGIN ${mode}; SET LOCAL search_path = ${SCHEMA}`));
  return {
    beginReading: () => begin("ISOLATION LEVEL REPEATABLE READ READ ONLY"),
    async beginWriting(tables) {
      await begin("");
      await query(`LOCK ${tables.map(({ name }) => quoted(name)).join()} IN EXCLUSIVE MODE`);
    },
    async *batches(table) {
      const from = `FROM ${quoted(table.name)} ORDER BY ${table.key.map(quoted).join()}`;
      await query(`DECLARE sizes CURSOR FOR SELECT ${sizeOfRow(table)} ${from}`);
      await query(`DECLARE contents CURSOR FOR SELECT ${table.columns.map(asInSqlite).join()} ${from}`);
      for (let ahead; (ahead = await query(`FETCH ${BATCH_ROWS} FROM sizes`)).length > 0;) {
        for (const length of batchLengths(ahead.map(([size]) => Number(size))))
          yield await query(`FETCH ${length} FROM contents`);
      }
      await query("CLOSE ALL");
    },
    query,
    placeholder: (place) => `$${place}`,
    commit: async () => void (await query("COMMIT")),
    close: () => client.end(),
  };
}
