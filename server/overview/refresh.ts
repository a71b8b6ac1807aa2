import { setTimeout as delay } from "node:timers/promises";
import { logQueueError } from "@/server/platform/jobs/worker";
import { checkProject, firstDue, type Sighting } from "./store";

const IDLE_MS = 250;
/** A check that lasts longer, such as a fetch that hangs, goes on beside the next ones. */
const PATIENCE_MS = 3000;
const MOST_AT_ONCE = 4;
const MOST_WANTED = 200;
/** So checks that nobody waits for take a tenth of the time at most. */
const ROUTINE_REST = 9;

// Shared by the dashboard's bundle, which asks, and the server, which checks.
const shared = globalThis as { onusWanted?: Map<string, Sighting> };
const wanted = (shared.onusWanted ??= new Map<string, Sighting>());

/** For a project that is on somebody's screen. Nothing is written, and a screen that is closed stops asking. */
export function checkSoon(sighting: Sighting): void {
  if (wanted.size < MOST_WANTED) wanted.set(sighting.projectId, sighting);
}

/**
 * Keeps the summaries up to date until `stop` aborts, with a rest after each turn. It is for a server alone:
 * a worker on another machine may not see the projects' folders, and would report them missing.
 */
export async function refreshSummaries(stop: AbortSignal): Promise<void> {
  const underWay = new Map<string, Promise<void>>();
  let routineAt = 0;

  const check = async (sighting: Sighting | null | undefined): Promise<number> => {
    if (!sighting || underWay.has(sighting.projectId) || underWay.size >= MOST_AT_ONCE || stop.aborted) return 0;
    const start = performance.now();
    const done = checkProject(sighting)
      .catch(logQueueError)
      .finally(() => underWay.delete(sighting.projectId));
    underWay.set(sighting.projectId, done);
    await Promise.race([done, delay(PATIENCE_MS, undefined, { ref: false })]);
    return performance.now() - start;
  };

  /** One on screen and one that is due, so that neither kind keeps the other waiting. Returns how long it worked. */
  const turn = async (): Promise<number> => {
    const [onScreen] = wanted.values();
    if (onScreen) wanted.delete(onScreen.projectId);
    const first = await check(onScreen);
    const isRoutine = wanted.size === 0 && performance.now() >= routineAt;
    const second = await check(await firstDue(new Date(isRoutine ? Date.now() : 0)));
    if (isRoutine) routineAt = performance.now() + second * ROUTINE_REST;
    return first + second;
  };

  while (!stop.aborted) {
    const worked = await turn().catch(logQueueError);
    await delay(worked || IDLE_MS, undefined, { signal: stop }).catch(() => undefined);
  }
}
