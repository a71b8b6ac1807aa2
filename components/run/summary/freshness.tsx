"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { FRESHNESS } from "@/components/ui/vocabulary";
import type { Freshness } from "@/server/engine/freshness";
import type { RunDetail } from "@/server/runs/read-runs";

/** Apart from the run itself, since it reads the whole checkout. */
export function useFreshness(
  { id, outcome }: RunDetail,
  refetchOnMount: true | "always" = true,
): { data?: Freshness | null; isError: boolean; isFetching: boolean } {
  return useQuery(useTRPC().runs.freshness.queryOptions({ id }, { enabled: Boolean(outcome?.judged), refetchOnMount }));
}

export function FreshnessMark({ run }: { run: RunDetail }): ReactNode {
  const { data, isError } = useFreshness(run);
  if (isError) return <Badge tone="warn">Could not compare with the checkout</Badge>;
  return data && <StatusBadge term={FRESHNESS[data.state]} />;
}

export function StaleNotice({ run }: { run: RunDetail }): ReactNode {
  const { data } = useFreshness(run);
  if (data?.state !== "STALE") return null;
  if (run.order.at)
    return <Notice title="This result is of a commit">It does not count in the project&apos;s standing.</Notice>;
  return (
    <Notice tone="warn" title="This result is stale">
      {data.reasons.join(" ")}
    </Notice>
  );
}
