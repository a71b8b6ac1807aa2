"use client";

import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { useEffect } from "react";
import { faultOf } from "@/components/audit/chain-state";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "./stages";

/** A proxy may hold the stream back, so a live run is polled as well. */
const FALLBACK_POLL_MS = 5000;

/** A run arrives without its steps. Once it has ended its whole chain is checked, and a break withdraws what follows. */
function useChecked(id: string, query: Loadable<RunDetail>): Loadable<RunDetail> {
  const trpc = useTRPC();
  const run = query.data;
  const enabled = run?.chain.intact === null && !isLive(run);
  const check = useQuery(trpc.audit.check.queryOptions({ runId: id }, { enabled, gcTime: 0 }));
  const chain = enabled ? check.data : undefined;
  const before = chain && faultOf(chain);
  const sound = useQuery(trpc.runs.get.queryOptions(before ? { id, before } : skipToken));
  const { data, error, refetch } = before ? sound : query;
  return { data: data && chain ? { ...data, chain } : data, error, refetch };
}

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
  useEffect(() => {
    for (const path of [trpc.audit.trail, trpc.audit.steps, trpc.audit.story])
      void queryClient.invalidateQueries(path.pathFilter());
  }, [events, queryClient, trpc]);
  return useChecked(id, query);
}
