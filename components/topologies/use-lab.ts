"use client";

import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import type { LabRepository } from "@/server/boards/lab/lab";
import type { LabBoard } from "@/server/boards/lab/lab-board";

/** A board's answers do not change, but the server may drop the repositories whose paths they give. */
const KEPT = { staleTime: 60_000, trpc: { abortOnUnmount: true } };
/** A slider that is dragged passes many boards that nobody wants laid out. */
const SETTLE_MS = 80;

export interface OpenLab {
  query: Loadable<LabRepository[]>;
  /** The answers are still those for the board before. */
  behind: boolean;
}

/** `nearby` boards are laid out ahead of time, so that a step shows at once. */
export function useLab(board: LabBoard, nearby: LabBoard[]): OpenLab {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const key = JSON.stringify(board);
  const settled = useDebounced(key, SETTLE_MS) === key;
  const query = useQuery(
    trpc.lab.open.queryOptions({ board }, { ...KEPT, enabled: settled, placeholderData: keepPreviousData }),
  );
  const behind = query.isPlaceholderData;
  const shown = settled && query.isSuccess && !behind;
  useEffect(() => {
    let wanted = shown;
    // One at a time, so that a board that somebody is waiting for never queues behind several guesses.
    void (async () => {
      for (const each of nearby)
        if (wanted) await queryClient.prefetchQuery(trpc.lab.open.queryOptions({ board: each }, KEPT));
    })();
    return () => void (wanted = false);
  }, [shown, nearby, queryClient, trpc]);
  return { query, behind };
}
