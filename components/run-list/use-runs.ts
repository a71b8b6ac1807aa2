"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC, type Inputs, type Outputs } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";

const POLL_MS = { busy: 1000, idle: 10_000 };

/** Polls even when nothing is running, since the command line can start a run too. */
export function useRuns(input: Inputs["runs"]["list"]): Loadable<Outputs["runs"]["list"]> {
  return useQuery(
    useTRPC().runs.list.queryOptions(input, {
      refetchInterval: ({ state }) => POLL_MS[state.data?.runs.some(({ finishedAt }) => !finishedAt) ? "busy" : "idle"],
    }),
  );
}
