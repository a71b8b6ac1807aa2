import { setTimeout as delay } from "node:timers/promises";
import type { Role } from "@/server/platform/roles";
import { holderOf, withRole, type Credential } from "./caller";

const RECHECK_MS = 2000;

/** Passes a stream on, and throws once the credential no longer has the role: before the next value, or while it is idle. */
export async function* whileEntitled<T>(
  stream: AsyncIterable<T>,
  credential: Credential,
  needed: Role,
): AsyncGenerator<T> {
  const values = stream[Symbol.asyncIterator]();
  try {
    for (let next = values.next(); ;) {
      const step = await Promise.race([next, delay(RECHECK_MS, null, { ref: false })]);
      withRole(await holderOf(credential), needed);
      if (!step) continue;
      if (step.done) return;
      yield step.value;
      next = values.next();
    }
  } finally {
    // Not awaited: an idle stream returns only when the request's signal aborts, which follows this.
    values.return?.().catch(() => undefined);
  }
}
