import { setTimeout as delay } from "node:timers/promises";

/** Never two steps at once, however long one takes. */
export async function repeat(stop: AbortSignal, pauseMs: number, step: () => Promise<void>): Promise<void> {
  while (!stop.aborted) {
    await step();
    await delay(pauseMs, undefined, { signal: stop }).catch(() => undefined);
  }
}
