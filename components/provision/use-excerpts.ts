"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMay } from "@/components/account/identity";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import type { ExcerptPlace } from "@/server/projects/suites/source-file";

const MOST_AT_ONCE = 100;

export interface Excerpts {
  textAt: (place: ExcerptPlace) => string | null | undefined;
  error: { message: string } | null;
}

const keyOf = ({ file, line, endLine }: ExcerptPlace): string => `${line}-${endLine} ${file}`;

/** The source at some places, for somebody who may read it. */
export function useExcerpts(projectId: string, wanted: readonly ExcerptPlace[]): Excerpts {
  const client = useTRPCClient();
  const places = wanted.slice(0, MOST_AT_ONCE).map(({ file, line, endLine }) => ({ file, line, endLine }));
  const { data, error } = useQuery({
    queryKey: [...useTRPC().provisions.source.pathKey(), projectId, places],
    // By place, so that what stays in a list that has changed stays on the screen too.
    queryFn: async () => {
      const texts = await client.provisions.source.query({ projectId, places });
      return Object.fromEntries(places.map((place, at) => [keyOf(place), texts[at]]));
    },
    enabled: useMay("admin") && places.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { textAt: (place) => data?.[keyOf(place)], error };
}
