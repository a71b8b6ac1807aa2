import { InputError } from "@/server/platform/errors";
import { carryOut } from "@/server/platform/jobs/carry-out";
import { runJob } from "./execute";
import { runDetail, type RunDetail } from "./read-runs";
import { sweep } from "./sweep";

/** For a process that waits on a run of its own. A failed run throws its cause. */
export async function runToEnd(id: string, stop: AbortSignal): Promise<RunDetail> {
  await carryOut(runJob, id, stop);
  await sweep([runJob]);
  const detail = await runDetail(id);
  const { closing } = detail.record;
  if (closing?.state === "FAILED")
    throw new (closing.badInput ? InputError : Error)(closing.error ?? "The run failed.");
  return detail;
}
