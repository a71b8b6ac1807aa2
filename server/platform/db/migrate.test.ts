import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lacksPostgres, newDatabase } from "@/tests/support/postgres";
import { newFolder } from "@/tests/support/repository";
import { openDatabase } from "./client";

const DIALECTS = {
  sqlite: {
    target: async () => ({ kind: "sqlite", file: join(newFolder(), "onus.db") }),
    types: {
      String: "TEXT",
      Int: "INTEGER",
      BigInt: "BIGINT",
      DateTime: "DATETIME",
      Boolean: "BOOLEAN",
      Bytes: "BLOB",
    },
    columns: (table) => `SELECT name || ' ' || type || iif("notnull", '', '?') AS c FROM pragma_table_info('${table}')`,
    indexes: "SELECT name AS c FROM sqlite_master WHERE type = 'index'",
    store: "_prisma_migrations",
  },
  postgres: {
    target: async () => ({ kind: "postgres", url: await newDatabase() }),
    types: { String: "text", Int: "int4", BigInt: "int8", DateTime: "timestamp", Boolean: "bool", Bytes: "bytea" },
    columns: (table) =>
      `SELECT column_name || ' ' || udt_name || CASE is_nullable WHEN 'YES' THEN '?' ELSE '' END AS c
       FROM information_schema.columns WHERE table_schema = 'onus' AND table_name = '${table}'`,
    indexes: "SELECT indexname::text AS c FROM pg_indexes WHERE schemaname = 'onus'",
    store: "onus._prisma_migrations",
  },
};

describe.each(lacksPostgres ? ["sqlite"] : ["sqlite", "postgres"])("the migrations of %s", (kind) => {
  const dialect = DIALECTS[kind];

  it("give each model of the schema its columns and indexes, when two processes start at once", async () => {
    const target = await dialect.target();
    const [{ client }] = await Promise.all([openDatabase(target), openDatabase(target)]);
    const listed = async (sql) => (await client.$queryRawUnsafe(sql)).map(({ c }) => c).sort();
    const models = [...readFileSync("prisma/schema.prisma", "utf8").matchAll(/^model (\w+) \{([^]+?)^\}/gm)];
    expect(models.length).toBeGreaterThan(0);
    for (const [, table, body] of models) {
      const fields = [...body.matchAll(/^ {2}(\w+) +(\w+)(\??)(.*)/gm)].filter(([, , type]) => type in dialect.types);
      expect(await listed(dialect.columns(table))).toEqual(
        fields.map(([, name, type, optional]) => `${name} ${dialect.types[type]}${optional}`).sort(),
      );
      const indexes = [
        ...[...body.matchAll(/@@index\(\[(.*)\]/g)].map(([, names]) => `${table}_${names.replaceAll(", ", "_")}_idx`),
        ...fields.filter((field) => field[4].includes("@unique")).map(([, name]) => `${table}_${name}_key`),
      ];
      expect(await listed(dialect.indexes)).toEqual(expect.arrayContaining(indexes));
    }
  });

  it("refuse a database from a later release", async () => {
    const target = await dialect.target();
    const { client } = await openDatabase(target);
    await client.$executeRawUnsafe(
      `INSERT INTO ${dialect.store} (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')`,
    );
    await expect(openDatabase(target)).rejects.toThrow("newer Onus");
  });
});
