"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { useUrlState } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import type { SummariesQuery, SummaryPage } from "@/server/overview/list-summaries";

const POLL_MS = { checking: 700, idle: 3000 };
/** One request may reach the server later than another. */
const SLACK_MS = 500;

export interface Summaries extends Loadable<SummaryPage> {
  search: string;
  /** Whether `data` may lack some projects because of a search. */
  isNarrowed: boolean;
  setSearch: (text: string) => void;
  turnTo: (page: number) => void;
}

/** The page that the URL names. An old answer may be green, so none is kept after a visit or shown after an error. */
export function useSummaries(order: SummariesQuery["order"]): Summaries {
  const [trpc, client] = [useTRPC(), useTRPCClient()];
  const [search, setSearch] = useUrlText("q");
  const [asked, setPage] = useUrlState("page");
  const page = Number(/^[1-9]\d{0,4}$/.exec(asked ?? "")?.[0] ?? 1);
  const input = { order, page, search: useDebounced(search).slice(0, 200) };

  // Coming back to the tab is a new visit.
  const openedAt = useRef<number | null>(null);
  useEffect(() => {
    const forget = (): void => void (openedAt.current = null);
    document.addEventListener("visibilitychange", forget);
    return () => document.removeEventListener("visibilitychange", forget);
  }, []);

  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: trpc.overview.projects.queryKey(input),
    queryFn: () => {
      openedAt.current ??= performance.now();
      return client.overview.projects.query({ ...input, openForMs: performance.now() - openedAt.current + SLACK_MS });
    },
    gcTime: 0,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => POLL_MS[state.data?.rows.some(({ confirmed }) => !confirmed) ? "checking" : "idle"],
  });
  return {
    ...{ data: error ? undefined : data, error, refetch, search },
    isNarrowed: search !== "" || input.search !== "" || isPlaceholderData,
    setSearch(text) {
      setPage(null);
      setSearch(text);
    },
    turnTo: (next) => setPage(next > 1 ? String(next) : null),
  };
}
