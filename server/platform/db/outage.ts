import { setTimeout as delay } from "node:timers/promises";
import { codeOf } from "../errors";

/** How long a query waits for a lock, or for a database that is restarting. */
export const PATIENCE_MS = 30_000;
const PAUSE_MS = 250;

/** As node-postgres, the server and Prisma each put it. */
const OUTAGE =
  /ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|connect ENOENT|57P0[123]|P10(01|17)|Connection terminated|not queryable|terminating connection|database system is|closed the connection|reach database server/;

export function isOutage(error: unknown): boolean {
  return error instanceof Error && OUTAGE.test(`${codeOf(error)} ${error.message}`);
}

/** Tries again while the database is away, if `mayRepeat` says that the failed attempt left nothing behind. */
export async function rideOutOutage<T>(attempt: () => Promise<T>, mayRepeat: () => boolean = () => true): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(PAUSE_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isOutage(error) || !mayRepeat() || Date.now() > deadline) throw error;
    }
  }
}
