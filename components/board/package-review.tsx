"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link2, ShieldCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { ProvisionPicker } from "@/components/project/entries/provision-picker";
import { loadedStandards, useProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { WorkPackage } from "@/server/boards/engine/missions";
import { withoutPin } from "@/server/projects/config/pin";
import { ReviewResult } from "./review-result";
import { isUnderway, type MissionRef, type Reviews } from "./use-reviews";

function useReload(at: MissionRef): () => Promise<void> {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries(trpc.reviews.list.queryFilter(at));
}

interface BindProps {
  at: MissionRef;
  wp: string;
  bound: string[];
  onClose: () => void;
}

function BindDialog({ at, wp, bound, onClose }: BindProps): ReactNode {
  const [provisions, setProvisions] = useState(bound);
  const project = useProject(at.projectId);
  const bind = useMutation(useTRPC().reviews.bind.mutationOptions({ onSuccess: useReload(at) }));
  return (
    <FormDialog
      title={`Provisions of ${wp}`}
      description="Its review judges it against these. They are saved in onus.json."
      submitLabel="Save"
      busy={bind.isPending}
      error={bind.error}
      onSubmit={() => bind.mutate({ ...at, wp, provisions }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Loaded query={project} rows={2}>
        {(loaded) =>
          loaded.fault === null && loadedStandards(loaded).length > 0 ? (
            <ProvisionPicker many standards={loadedStandards(loaded)} names={provisions} onChange={setProvisions} />
          ) : (
            <Notice>
              This project has no standard that can be read. Bind one in{" "}
              <Link className="link" href={links.projectSettings(at.projectId)}>
                its settings
              </Link>
              .
            </Notice>
          )
        }
      </Loaded>
    </FormDialog>
  );
}

export function PackageReviewPart({
  at,
  work,
  reviews,
}: {
  at: MissionRef;
  work: WorkPackage;
  reviews: Reviews;
}): ReactNode {
  const [binding, setBinding] = useState(false);
  const start = useMutation(useTRPC().reviews.start.mutationOptions({ onSuccess: useReload(at) }));
  const { provisions = [], review } = reviews.packages[work.id] ?? {};
  const handedOver = work.lane === "for_review" || work.lane === "in_review";
  return (
    <>
      {reviews.problem && <Notice tone="warn">{reviews.problem}</Notice>}
      {provisions.length > 0 ? (
        <ul aria-label="Provisions" className="flex flex-wrap gap-1.5">
          {[...new Set(provisions)].map((name) => (
            <li key={name}>
              <Code>{withoutPin(name)}</Code>
            </li>
          ))}
        </ul>
      ) : (
        <p className="text-xs text-muted">No provision is bound, so a review has nothing to judge.</p>
      )}
      {review && <ReviewResult review={review} ofPackage />}
      <div className="flex flex-wrap items-center gap-1.5">
        <Button
          needs="operator"
          size="sm"
          variant="primary"
          icon={ShieldCheck}
          disabled={!handedOver || provisions.length === 0}
          busy={start.isPending || isUnderway(review)}
          onClick={() => start.mutate({ ...at, wp: work.id })}
        >
          Review
        </Button>
        <Button needs="admin" size="sm" icon={Link2} onClick={() => setBinding(true)}>
          Bind provisions
        </Button>
      </div>
      {!handedOver && !work.ended && provisions.length > 0 && (
        <p className="text-xs text-muted">It can be reviewed once it has moved to For review.</p>
      )}
      <ErrorNotice error={start.error} />
      {binding && <BindDialog at={at} wp={work.id} bound={provisions} onClose={() => setBinding(false)} />}
    </>
  );
}
