"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { useMay } from "@/components/account/identity";
import { links } from "@/components/links";
import { splitDiff } from "@/components/run/change/split-diff";
import { useApplied } from "@/components/run/change/use-applied";
import { isLive } from "@/components/run/stages";
import { useRun } from "@/components/run/use-run";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { ErrorState, Loading } from "@/components/ui/states";
import { isChallenged } from "@/server/runs/proposals/items";
import type { Queue } from "@/server/runs/proposals/read-proposal";
import type { RunDetail } from "@/server/runs/read-runs";
import { FinishDialog } from "./finish-dialog";
import { ItemCard } from "./item-card";
import { ItemList } from "./item-list";
import { Judging } from "./judging";
import { ReviewBar } from "./review-bar";
import { useReview } from "./use-review";

const TITLE = "Review the proposal";

function obstacleTo({ state, outcome, order }: RunDetail, applied: boolean | undefined): string | null {
  if (outcome?.imported) return "This run was imported, so its proposal can be read and not accepted.";
  if (state !== "FINISHED") return "This run did not finish, so its proposal cannot be accepted.";
  return applied && !order.start ? "The checkout holds this change already, so there is nothing to accept." : null;
}

function QueueScreen({ run, queue: { items, diff } }: { run: RunDetail; queue: Queue }): ReactNode {
  const { id, project } = run;
  const review = useReview(id, items);
  const { place, judgedIn, decisions } = review;
  const patches = useMemo(() => splitDiff(diff), [diff]);
  const [finishing, setFinishing] = useState(false);
  const applying = useMutation(useTRPC().proposals.applyOnceJudged.mutationOptions());
  const [obstacle, mayAccept] = [obstacleTo(run, useApplied(run)), useMay("admin")];
  // The next item is read from its top.
  useEffect(() => void window.scrollTo(0, 0), [place]);
  const item = items[place];
  const challenged = items.filter((each) => isChallenged(each) && !decisions.has(each.id)).map((each) => each.id);
  return (
    <Page wide>
      <PageHeader
        title={TITLE}
        crumbs={[
          { label: project.name, href: links.project(project.id) },
          { label: "Run", href: links.run(id) },
        ]}
        description={!judgedIn && "Accept an item if its tests hold the code to what the provision says."}
        actions={
          !judgedIn &&
          challenged.length > 1 && (
            <Button icon={CheckCheck} onClick={() => review.decide(challenged, "accepted")}>
              Accept the {challenged.length} challenged
            </Button>
          )
        }
      />
      {judgedIn ? (
        <Judging id={judgedIn} applying={applying} onBack={() => review.setJudgedIn(null)} />
      ) : (
        <>
          {obstacle && <Notice>{obstacle}</Notice>}
          <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[14rem_minmax(0,1fr)]">
            <ItemList items={items} review={review} />
            <div className="flex flex-col lg:min-h-[calc(100dvh-9rem)]">
              {item && <ItemCard key={item.id} item={item} items={items} review={review} patches={patches} />}
              <ReviewBar
                items={items}
                review={review}
                onFinish={mayAccept && !obstacle ? () => setFinishing(true) : null}
              />
            </div>
          </div>
        </>
      )}
      {finishing && (
        <FinishDialog
          run={run}
          items={items}
          review={review}
          onAccepted={(next, apply) => {
            setFinishing(false);
            review.setJudgedIn(next);
            if (apply) applying.mutate({ id: next });
            else applying.reset();
          }}
          onClose={() => setFinishing(false)}
        />
      )}
    </Page>
  );
}

export function ProposalScreen({ id }: { id: string }): ReactNode {
  const run = useRun(id);
  const enabled = run.data !== undefined && !isLive(run.data);
  const queue = useQuery(useTRPC().proposals.get.queryOptions({ id }, { enabled, staleTime: Infinity }));
  if (run.data && queue.data) return <QueueScreen run={run.data} queue={queue.data} />;
  const failed = [run, queue].find(({ error }) => error);
  return (
    <Page wide>
      <PageHeader title={TITLE} crumbs={[{ label: "Run", href: links.run(id) }]} />
      <Card>{failed?.error ? <ErrorState error={failed.error} onRetry={failed.refetch} /> : <Loading rows={6} />}</Card>
    </Page>
  );
}
