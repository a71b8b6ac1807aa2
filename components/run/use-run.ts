"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { useEffect } from "react";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "./stages";

/** A proxy may hold the stream back, so a live run is polled as well. */
const FALLBACK_POLL_MS = 5000;

/** A run, kept up to date until it ends. */
export function useRun(id: string): Loadable<RunDetail> {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const query = useQuery(
    trpc.runs.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => (state.data && isLive(state.data) ? FALLBACK_POLL_MS : false) },
    ),
  );
  useSubscription(
    trpc.runs.follow.subscriptionOptions(
      { id },
      { enabled: query.data !== undefined && isLive(query.data), onData: () => void query.refetch() },
    ),
  );
  const events = query.data?.chain.length;
  useEffect(() => void queryClient.invalidateQueries(trpc.audit.pathFilter()), [events, queryClient, trpc]);
  return query;
}
