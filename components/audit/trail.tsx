"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { plural } from "@/server/platform/words";
import { BrokenChainNotice, ChainSummary, faultOf } from "./chain-state";
import { Remarks } from "./remarks/remarks";
import { Timeline } from "./timeline";
import { clearTrailFilter, TrailFilters, useTrailFilter, type TrailRun } from "./trail-filters";

const PAGE = 100;

function NoEvents({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <EmptyState
      icon={SearchX}
      title="No event matches"
      action={<Button onClick={clearTrailFilter}>Clear the filters</Button>}
    >
      A search looks for every word in an event&apos;s sentence, actor, hash and data, and in reviewers&apos; notes.
    </EmptyState>
  ) : (
    <EmptyState
      icon={ScrollText}
      title="Nothing is on record"
      action={<ButtonLink href={links.examples}>Run an example</ButtonLink>}
    >
      Each standard, project, setting and run leaves its events here.
    </EmptyState>
  );
}

/** One run's trail or, without `run`, the one across runs and settings. */
export function Trail({ run }: { run?: TrailRun }): ReactNode {
  const runId = run?.id;
  const filter = useTrailFilter();
  const filtered = Object.values(filter).some((value) => value !== undefined);
  const [event, setEvent] = useUrlState("event");
  // A link to an event opens the page that holds it.
  const linked = run && !filtered && Number(event) <= run.chain.length ? Number(event) : 0;
  const skipped = Math.max(0, Math.floor((linked - 1) / PAGE) * PAGE);
  const query = useInfiniteQuery(
    useTRPC().audit.trail.infiniteQueryOptions(
      { runId, ...filter, limit: run ? PAGE : PAGE / 2, from: skipped, before: run && faultOf(run.chain) },
      { getNextPageParam: ({ nextCursor }) => nextCursor, placeholderData: keepPreviousData },
    ),
  );
  const { chain: ofPage, matched = null, remarks = [] } = query.data?.pages[0] ?? {};
  const chain = query.data?.pages.find((page) => page.chain.intact === false)?.chain ?? run?.chain ?? ofPage;
  const moments = query.data?.pages.flatMap((page) => page.moments) ?? [];
  return (
    <>
      {chain && !runId && <BrokenChainNotice chain={chain} />}
      <Card className="overflow-hidden">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-2.5">
          <TrailFilters run={run} />
          {chain && <ChainSummary chain={chain} noun={runId ? "event" : "settings event"} />}
        </div>
        {remarks.length > 0 && (
          <section aria-label="Matching remarks">
            <h2 className="border-t bg-subtle px-4 py-1.5 text-xs font-semibold">From reviewers</h2>
            <div className="divide-y px-4">
              <Remarks linked moments={remarks} />
            </div>
          </section>
        )}
        <Loaded query={query} rows={8}>
          {() =>
            moments.length === 0 ? (
              remarks.length === 0 && (
                <div className="border-t">
                  <NoEvents filtered={filtered} />
                </div>
              )
            ) : (
              <>
                {skipped > 0 && (
                  <div className="flex items-center justify-between gap-2 border-t px-4 py-1.5 text-xs text-muted">
                    {plural(skipped, "earlier event")}
                    <Button size="sm" onClick={() => setEvent(null)}>
                      Show from the start
                    </Button>
                  </div>
                )}
                <Timeline moments={moments} ofRun={runId !== undefined} />
                <div className="flex min-h-10 flex-wrap items-center justify-between gap-2 border-t px-4 py-1.5">
                  <p aria-live="polite" className="text-xs text-muted">
                    Showing{" "}
                    {matched === null
                      ? plural(moments.length, "event")
                      : `${moments.length} of ${plural(matched, "event")}`}
                  </p>
                  {query.hasNextPage && (
                    <Button size="sm" busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
                      Show more
                    </Button>
                  )}
                  <ErrorNotice error={query.error} className="w-full" />
                </div>
              </>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
