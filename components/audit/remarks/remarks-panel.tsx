"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { RemarkButton } from "./remark-button";
import { Remarks } from "./remarks";

/** What people have said of a run. Only one that is `sealed` can be signed off or objected to. */
export function RemarksPanel({ runId, sealed }: { runId: string; sealed: boolean }): ReactNode {
  const { data, error } = useQuery(useTRPC().audit.remarks.queryOptions({ runId }));
  return (
    <section aria-label="Reviewers" className="min-w-0 rounded-lg border bg-surface px-4">
      <div className="flex flex-wrap items-center gap-2 py-2">
        <h2 className="font-semibold">Reviewers</h2>
        <p className="flex-1 basis-40 text-xs text-muted">
          {data?.chain.length === 0 ? "Nobody has reviewed this run." : "Nothing here changes the verdict."}
        </p>
        <RemarkButton act="note" target={{ runId }} />
        {sealed && <RemarkButton act="object" target={{ runId }} />}
        {sealed && <RemarkButton done={data?.signedByCaller} act="sign" target={{ runId }} />}
      </div>
      <ErrorNotice error={error} className="mb-2" />
      {data?.chain.intact === false && (
        <Notice tone="bad" title="The reviewers' trail has been altered" className="mb-2">
          Its event {data.chain.faultAt} fails its check: {data.chain.fault}. Nothing from there on is shown.
        </Notice>
      )}
      <div className="divide-y border-t empty:hidden">
        <Remarks linked moments={data?.moments ?? []} />
      </div>
    </section>
  );
}
