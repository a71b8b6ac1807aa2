import { InputError } from "@/server/platform/errors";
import { executeRun } from "./execute";
import { runDetail, type RunDetail } from "./read-runs";
import { sweepAbandonedRuns } from "./sweep";

/** For a process that waits on a run of its own. A failed run throws its cause. */
export async function runToEnd(id: string, stop: AbortSignal): Promise<RunDetail> {
  await executeRun(id, stop);
  await sweepAbandonedRuns();
  const detail = await runDetail(id);
  const { closing } = detail.record;
  if (closing?.state === "FAILED")
    throw new (closing.badInput ? InputError : Error)(closing.error ?? "The run failed.");
  return detail;
}
