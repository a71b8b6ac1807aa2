"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { modalityTerm } from "@/components/ui/vocabulary";
import { plural, spelledOut } from "@/server/platform/words";
import type { StandardRef } from "@/server/standards/provision-ref";
import { useColours } from "./colours/colours";
import { StatusLink } from "./colours/marks";
import { PlaceLink } from "./place-link";
import { ProvisionContext } from "./provision-context";

/** The matches for `text`, best first. With no text: every normative provision, in order. */
export function ProvisionList({ standard, text }: { standard: StandardRef; text: string }): ReactNode {
  const colours = useColours();
  const settled = useDebounced(text.trim(), 100);
  const search = useInfiniteQuery(
    useTRPC().standards.search.infiniteQueryOptions(
      { standards: [standard], text: settled, normativeOnly: settled === "" },
      { getNextPageParam: ({ nextCursor }) => nextCursor, placeholderData: keepPreviousData, staleTime: Infinity },
    ),
  );
  return (
    <Card className="overflow-hidden">
      <Loaded query={search} rows={8}>
        {({ pages }) => {
          const hits = pages.flatMap((page) => page.hits);
          const total = pages[0]?.total ?? 0;
          return total === 0 ? (
            <EmptyState icon={SearchX} title="No provision matches">
              Try a label, a section number, or fewer words.
            </EmptyState>
          ) : (
            <>
              <ul aria-label="Provisions" className="divide-y">
                {hits.map(({ instanceId, label, modality, negated, page, context, text: words }) => (
                  <li
                    key={instanceId}
                    className="relative grid items-start gap-x-4 gap-y-1 px-4 py-2.5 wrap-anywhere hover:bg-canvas max-md:grid-cols-[minmax(0,1fr)_auto] md:grid-cols-[11rem_6rem_minmax(0,1fr)]"
                  >
                    <PlaceLink
                      standard={standard}
                      at={{ provision: instanceId }}
                      className="font-medium after:absolute after:inset-0"
                    >
                      {label}
                      {page !== null && <span className="block text-xs font-normal text-muted">page {page}</span>}
                    </PlaceLink>
                    <StatusBadge term={modalityTerm(modality, negated)} className="justify-self-start" />
                    <div className="max-md:col-span-2">
                      <ProvisionContext provision={{ context }} brief />
                      <p className="line-clamp-3">{spelledOut(words)}</p>
                      {colours && <StatusLink colours={colours} instanceId={instanceId} className="mt-1" />}
                    </div>
                  </li>
                ))}
              </ul>
              <div className="flex min-h-11 flex-wrap items-center justify-between gap-2 border-t px-4 py-2">
                <p role="status" className="text-xs text-muted">
                  {hits.length} of {settled ? plural(total, "match", "matches") : plural(total, "provision")}
                </p>
                {search.hasNextPage && (
                  <Button size="sm" busy={search.isFetchingNextPage} onClick={() => void search.fetchNextPage()}>
                    Show more
                  </Button>
                )}
                <ErrorNotice error={search.error} className="w-full" />
              </div>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
