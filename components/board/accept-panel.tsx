"use client";

import { useMutation } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded, type Loadable } from "@/components/ui/states";
import { ReviewResult } from "./review-result";
import { isUnderway, type MissionRef, type Reviews } from "./use-reviews";

export function AcceptPanel({ at, reviews }: { at: MissionRef; reviews: Loadable<Reviews> }): ReactNode {
  const start = useMutation(useTRPC().reviews.startAccept.mutationOptions({ onSuccess: () => reviews.refetch() }));
  return (
    <Panel
      padded
      title="The merged tree"
      description="Two compliant lanes can merge into a violation, so acceptance needs a verdict of its own."
      actions={
        <Button
          needs="operator"
          variant="primary"
          icon={ShieldCheck}
          busy={start.isPending || isUnderway(reviews.data?.merged)}
          onClick={() => start.mutate(at)}
        >
          Judge the merged tree
        </Button>
      }
    >
      <Loaded query={reviews} rows={1}>
        {({ merged }) =>
          merged ? <ReviewResult review={merged} /> : <p className="text-muted">It has not been judged.</p>
        }
      </Loaded>
      <ErrorNotice error={start.error} className="mt-3" />
    </Panel>
  );
}
