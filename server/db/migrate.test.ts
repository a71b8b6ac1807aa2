import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@libsql/client";
import { expect, it } from "vitest";
import { newFolder } from "@/tests/support/repository";
import { migrate } from "./migrate";

async function migrated() {
  const file = join(newFolder(), "onus.db");
  const again = () => migrate(file, `file:${file}`);
  await Promise.all([again(), again()]);
  return { client: createClient({ url: `file:${file}` }), again };
}

it("gives each model of the schema its columns", async () => {
  const { client } = await migrated();
  const types = { String: "TEXT", Int: "INTEGER", DateTime: "DATETIME", Boolean: "BOOLEAN", Bytes: "BLOB" };
  const models = [...readFileSync("prisma/schema.prisma", "utf8").matchAll(/^model (\w+) \{([^}]+)\}/gm)];
  expect(models.length).toBeGreaterThan(0);
  for (const [, table, body] of models) {
    const fields = [...body.matchAll(/^ {2}(\w+) +(\w+)(\??)/gm)].filter(([, , type]) => type in types);
    const { rows } = await client.execute(`PRAGMA table_info("${table}")`);
    expect(rows.map((row) => `${row.name} ${row.type}${row.notnull ? "" : "?"}`).sort()).toEqual(
      fields.map(([, name, type, optional]) => `${name} ${types[type]}${optional}`).sort(),
    );
  }
});

it("refuses a database from a later release", async () => {
  const { client, again } = await migrated();
  await client.execute(`INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')`);
  await expect(again()).rejects.toThrow("newer Onus");
});
