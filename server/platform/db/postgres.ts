import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { InputError, messageOf } from "../errors";
import { LARGEST_INTEGER, type Connection } from "./connection";
import type { Prisma, PrismaClient } from "./generated/client";
import { PrismaClient as PostgresClient } from "./generated/postgres/client";
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY } from "./migrations";
import { rideOutOutage } from "./outage";

/** A schema of its own, since DATABASE_URL may name a database that another program uses. */
export const SCHEMA = "onus";
const MIGRATION_LOCK = "SELECT pg_advisory_lock(hashtext('onus migrations'))";
const CONNECT_TIMEOUT_MS = 10_000;

async function migrate(settings: pg.ClientConfig): Promise<void> {
  const client = new pg.Client(settings).on("error", () => undefined);
  await client.connect();
  try {
    await client.query(MIGRATION_LOCK);
    // Asked first, since even IF NOT EXISTS needs the right to create.
    const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [SCHEMA]);
    if (rowCount === 0) await client.query(`CREATE SCHEMA ${SCHEMA}`);
    await client.query(`SET search_path = ${SCHEMA}; ${CREATE_HISTORY}`);
    const { rows } = await client.query<Record<string, unknown>>(READ_HISTORY);
    // The statements of one query are one transaction.
    for (const script of pendingMigrations("prisma/postgres", rows)) await client.query(script);
  } finally {
    await client.end();
  }
}

const READS = /^(find|count$|aggregate$|groupBy$)/;

/** Both clients are generated from one schema, so the SQLite one's types describe this one too. */
function clientOn(pool: pg.Pool): PrismaClient {
  const client = new PostgresClient({ adapter: new PrismaPg(pool, { schema: SCHEMA, disposeExternalPool: true }) });
  const patient = client.$extends({
    query: {
      $allOperations: ({ operation, args, query }): Promise<unknown> =>
        READS.test(operation) ? rideOutOutage<unknown>(() => query(args)) : query(args),
    },
  });
  // A read in a transaction is not repeated, since the transaction is lost with its connection.
  const transactions = { $transaction: client.$transaction.bind(client) };
  return patient.$extends({ client: transactions }) as unknown as PrismaClient;
}

export async function openPostgres(url: string): Promise<Connection> {
  const settings = { connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true };
  let name = "PostgreSQL";
  try {
    const { host, port, database } = new pg.Client(settings);
    name = `PostgreSQL at ${host}:${port}/${database}`;
    await migrate(settings);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new InputError(`${name} cannot be used: ${cause}. Check DATABASE_URL, and that the server runs.`);
  }
  // An idle connection that breaks is dropped, and the next query opens another.
  const pool = new pg.Pool({ ...settings, allowExitOnIdle: true }).on("error", () => undefined);
  const client = clientOn(pool);
  return {
    kind: "postgres",
    name,
    client,
    qualified: (table) => `${SCHEMA}."${table}"`,
    async serialise(transaction) {
      await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('onus writes'))`;
    },
    async insertEvents(transaction, events) {
      await transaction.$executeRaw`
        INSERT INTO onus."Event" SELECT * FROM json_populate_recordset(NULL::onus."Event", ${JSON.stringify(events)}::json)`;
    },
    eventsOfKinds: ({ chainId, kinds, upTo, most }) =>
      client.event.findMany({
        where: { chainId, kind: { in: [...kinds] }, seq: { lte: Math.min(upTo, LARGEST_INTEGER) } },
        orderBy: { seq: "desc" },
        take: most,
      }),
    containing: (word) => ({ contains: word, mode: "insensitive" }) as Prisma.StringFilter,
    skipLocked: "FOR UPDATE SKIP LOCKED",
  };
}
