import type { StopCause } from "@/server/platform/jobs/carry-out";

/** Aborts on the first signal to end, so that runs are closed and their commands killed. A second one ends at once. */
export function stopOnSignal(cause: StopCause): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(name, () => controller.abort(cause));
  return controller.signal;
}
