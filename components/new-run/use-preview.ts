"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Preview } from "@/server/runs/preview";

/** Null while there is no request. */
export function usePreview(projectId: string, request: string): Loadable<Preview> | null {
  const settled = useDebounced(request.trim(), 200);
  const preview = useQuery(
    useTRPC().runs.preview.queryOptions(
      { projectId, request: settled },
      { enabled: settled !== "", placeholderData: keepPreviousData },
    ),
  );
  return settled === "" ? null : preview;
}
