"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";

/** Mutation options that refresh whatever shows a licence or a consent. */
export function useTermsRefresh(): { onSettled: () => Promise<unknown> } {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const filters = [trpc.settings.pathFilter(), trpc.runs.preview.pathFilter()];
  return { onSettled: () => Promise.all(filters.map((filter) => queryClient.invalidateQueries(filter))) };
}
