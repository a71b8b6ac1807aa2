import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import PgBoss from "pg-boss";
import { z } from "zod";
import { sha256 } from "../digest";
import { InputError, messageOf } from "../errors";
import { LARGEST_INTEGER, type Connection, type Transaction } from "./connection";
import type { Prisma, PrismaClient } from "./generated/client";
import { PrismaClient as PostgresClient } from "./generated/postgres/client";
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY } from "./migrations";
import { rideOutOutage } from "./outage";

/** Schemas of its own, since DATABASE_URL may name a database that another program uses. */
export const [SCHEMA, JOBS_SCHEMA] = ["onus", "onus_jobs"];
const QUEUE = "runs";
const MIGRATION_LOCK = "SELECT pg_advisory_lock(hashtext('onus migrations'))";
const CONNECT_TIMEOUT_MS = 10_000;

const jobSchema = z.object({ id: z.string(), data: z.object({ runId: z.string() }) });

function bossOn(client: pg.Pool | pg.Client): PgBoss {
  const db = { executeSql: (text: string, values: unknown[]) => client.query(text, values) };
  // A job is deleted as it is taken, so there is nothing to expire or archive.
  return new PgBoss({ db, schema: JOBS_SCHEMA, supervise: false, schedule: false });
}

function within(transaction: Transaction): { db: PgBoss.Db } {
  const executeSql: PgBoss.Db["executeSql"] = async (text, values) => ({
    rows: await transaction.$queryRawUnsafe<unknown[]>(text, ...(values as unknown[])),
  });
  return { db: { executeSql } };
}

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
    const boss = await bossOn(client).start();
    if (!(await boss.getQueue(QUEUE))) await boss.createQueue(QUEUE);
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
  const [client, boss] = [clientOn(pool), bossOn(pool)];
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
    pageOfEvents: ({ chainId, after, upTo, most }) =>
      client.event.findMany({ where: { chainId, seq: { gt: after, lte: upTo } }, orderBy: { seq: "asc" }, take: most }),
    eventsOfKinds: ({ chainId, kinds, upTo, most }) =>
      client.event.findMany({
        where: { chainId, kind: { in: [...kinds] }, seq: { lte: Math.min(upTo, LARGEST_INTEGER) } },
        orderBy: { seq: "desc" },
        take: most,
      }),
    containing: (word) => ({ contains: word, mode: "insensitive" }) as Prisma.StringFilter,
    async offerRuns(transaction, ids) {
      // The job's id follows from the run's, so a second offer conflicts with the first.
      const jobs = ids.map((runId) => ({ id: sha256(runId).slice(0, 32), name: QUEUE, data: { runId } }));
      if (jobs.length > 0) await boss.insert(jobs, within(transaction));
    },
    async takeRun(transaction) {
      const [fetched] = await boss.fetch(QUEUE, within(transaction));
      if (!fetched) return null;
      const job = jobSchema.parse(fetched);
      await boss.deleteJob(QUEUE, job.id, within(transaction));
      return job.data.runId;
    },
  };
}
