"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { useState } from "react";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import type { Followed } from "@/server/boards/watching/watch-boards";
import { useVisible } from "./use-visible";

/** A project's missions, or only the one named, live. Each change on disk also reloads the mission that is open. */
export function useMissions(projectId: string, slug?: string): Loadable<Followed> & { live: boolean } {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [followed, setFollowed] = useState<Followed>();
  const stream = useSubscription(
    trpc.boards.follow.subscriptionOptions(
      { projectId, slug },
      {
        enabled: useVisible(),
        onData: (missions) => {
          setFollowed(missions);
          const open = trpc.boards.mission.queryFilter({ projectId });
          // Invalidating alone would let a first load, begun before the change, stand.
          void queryClient.cancelQueries(open).then(() => queryClient.invalidateQueries(open));
          void queryClient.invalidateQueries(trpc.reviews.list.queryFilter({ projectId }));
        },
      },
    ),
  );
  return { data: followed, error: stream.error, refetch: stream.reset, live: stream.status === "pending" };
}
