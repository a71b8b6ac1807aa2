import type { RunRecord } from "@/server/audit/run-record";

/** Whether a demonstration that has ended has work to go on with, or was stopped before it had a proposal. */
export function isUnfinished({ record: { demonstration, closing } }: { record: RunRecord }): boolean {
  return demonstration !== null && closing !== null && (demonstration.halt !== null || closing.state !== "FINISHED");
}
