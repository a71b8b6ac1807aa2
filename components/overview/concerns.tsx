"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, type ReactNode } from "react";
import { RunRow } from "@/components/run-list/run-row";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { FRESHNESS } from "@/components/ui/vocabulary";
import type { Freshness } from "@/server/engine/freshness";
import { listSome } from "@/server/platform/words";

function meaningOf(freshness: Freshness): string {
  switch (freshness.state) {
    case "CURRENT":
      return "This holds for the project as it stands.";
    case "NOT_APPLIED":
      return "The change is not in your checkout.";
    case "STALE":
      return freshness.reasons.join(" ");
  }
}

/** Weighing concerns reads every project's tree, so it is not polled: it reloads when `lastFinish` moves. */
export function Concerns({ lastFinish }: { lastFinish: string | undefined }): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const concerns = useQuery(trpc.runs.concerns.queryOptions());
  const seen = useRef(lastFinish);
  useEffect(() => {
    if (seen.current !== lastFinish) void queryClient.invalidateQueries(trpc.runs.concerns.queryFilter());
    seen.current = lastFinish;
  }, [lastFinish, queryClient, trpc]);

  return (
    <Panel title="Needs attention" count={concerns.data?.length || undefined}>
      <Loaded query={concerns} rows={2}>
        {(list) => (
          <LongList items={list} first={5} empty="No violation, conflict or stale verdict.">
            {({ kind, run, freshness, provisions }) => (
              <RunRow key={run.id} run={run} showProject>
                <p className="mt-1.5 flex items-start gap-2 text-xs/5 wrap-anywhere text-muted">
                  <StatusBadge term={FRESHNESS[freshness.state]} />
                  {provisions.length > 0 &&
                    `${kind === "CONFLICT" ? "In conflict" : "Violated"}: ${listSome(provisions)}. `}
                  {meaningOf(freshness)}
                </p>
              </RunRow>
            )}
          </LongList>
        )}
      </Loaded>
    </Panel>
  );
}
