"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { RunDetail } from "@/server/runs/read-runs";

/** Whether the checkout holds the run's change now. Undefined until that is known. */
export function useApplied({ id, state }: RunDetail): boolean | undefined {
  return useQuery(useTRPC().runs.applied.queryOptions({ id }, { enabled: state === "FINISHED" })).data;
}
