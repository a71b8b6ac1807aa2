import type { Event, Prisma, PrismaClient } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

export type Target = { kind: "sqlite"; file: string } | { kind: "postgres"; url: string };

/** The most that an `Int` column holds on PostgreSQL, which refuses a larger bound in a query too. */
export const LARGEST_INTEGER = 2 ** 31 - 1;

export interface KindsQuery {
  chainId: string;
  kinds: readonly string[];
  upTo: number;
  most?: number;
}

/** An open database, with whatever the two dialects do differently. */
export interface Connection {
  kind: Target["kind"];
  /** Where it is, without credentials. */
  name: string;
  client: PrismaClient;
  /** The name of a table or view, for SQL. */
  qualified(name: string): string;
  /** Keeps out every other transaction that calls this, until this one ends. */
  serialise(transaction: Transaction): Promise<void>;
  /** Prisma takes a millisecond a row to compile `createMany`, and a run writes thousands. */
  insertEvents(transaction: Transaction, events: readonly Event[]): Promise<void>;
  /** Newest first, at a cost that does not grow with the chain's other events. */
  eventsOfKinds(query: KindsQuery): Promise<Event[]>;
  /** A filter for text that holds `word`, in either letter case. */
  containing(word: string): Prisma.StringFilter;
  /** Ends a SELECT that locks its rows, and passes over those that another transaction has locked. */
  skipLocked: string;
}
