"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import type { Matrix } from "@/server/projects/matrix/matrix";

/** The files can change under the page. */
export const REFRESH_MS = 15_000;

/** An old answer may be green for a tree that has moved on, so none is kept after a visit or shown after an error. */
export function useMatrix(projectId: string, standardId: string | undefined): Loadable<Matrix> {
  const { data, error, refetch } = useQuery(
    useTRPC().matrix.get.queryOptions({ projectId, standardId }, { gcTime: 0, refetchInterval: REFRESH_MS }),
  );
  return { data: error ? undefined : data, error, refetch };
}
