"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { FRESHNESS } from "@/components/ui/vocabulary";
import type { Freshness } from "@/server/runs/freshness";
import type { RunDetail } from "@/server/runs/read-runs";

/** Apart from the run itself, since it reads the whole checkout. */
function useFreshness({ id, outcome }: RunDetail): { data?: Freshness | null; isError: boolean } {
  return useQuery(useTRPC().runs.freshness.queryOptions({ id }, { enabled: Boolean(outcome?.judged) }));
}

export function FreshnessMark({ run }: { run: RunDetail }): ReactNode {
  const { data, isError } = useFreshness(run);
  if (isError) return <Badge tone="warn">Could not compare with the checkout</Badge>;
  return data && <StatusBadge term={FRESHNESS[data.state]} />;
}

export function StaleNotice({ run }: { run: RunDetail }): ReactNode {
  const { data } = useFreshness(run);
  if (data?.state !== "STALE") return null;
  return (
    <Notice tone="warn" title="This result is stale">
      {data.reasons.join(" ")} Run it again to judge the project as it is now.
    </Notice>
  );
}
