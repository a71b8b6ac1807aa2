"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { RunDetail } from "@/server/runs/read-runs";

/** Whether the checkout holds the run's change now. Undefined until that is known. If it cannot be read, the record decides. */
export function useApplied({ id, state, record, appliedAt }: RunDetail): boolean | undefined {
  const enabled = state === "FINISHED" && Boolean(record.epochs.at(-1)?.changes.length);
  const { data, isError } = useQuery(useTRPC().runs.applied.queryOptions({ id }, { enabled }));
  if (!enabled) return false;
  return data ?? (isError ? appliedAt !== null : undefined);
}
