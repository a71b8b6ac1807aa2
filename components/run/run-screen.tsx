"use client";

import type { ReactNode } from "react";
import { RemarksPanel } from "@/components/audit/remarks/remarks-panel";
import { StoryGuide } from "@/components/examples/story-guide";
import { links } from "@/components/links";
import { ErrorNotice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { ErrorState, Loading } from "@/components/ui/states";
import { NextStepRow } from "./next-step/next-step-row";
import { ProvisionDialog } from "./provision-dialog";
import { RunTabs } from "./run-tabs";
import { TABS_ID } from "./selection";
import { isLive } from "./stages";
import { ProposalPanel } from "./summary/proposal-panel";
import { RepairStory } from "./summary/repair-story";
import { RunHeader } from "./summary/run-header";
import { RunNotices } from "./summary/run-notices";
import { VerdictCard } from "./summary/verdict-card";
import { useRun } from "./use-run";

export function RunScreen({ id }: { id: string }): ReactNode {
  const { data: run, error, refetch } = useRun(id);
  if (!run) {
    return (
      <Page>
        <PageHeader title="Run" crumbs={[{ label: "Runs", href: links.runs }]} />
        <Card>{error ? <ErrorState error={error} onRetry={refetch} /> : <Loading rows={6} />}</Card>
      </Page>
    );
  }
  // Its proposal is its result.
  const isDemonstration = run.plan.kind === "demonstrate";
  return (
    <Page>
      <RunHeader run={run} />
      <StoryGuide run={run} />
      <div className="flex flex-col gap-2">
        {isLive(run) && <ErrorNotice error={error} />}
        <VerdictCard run={run}>
          <NextStepRow run={run} />
        </VerdictCard>
        {isDemonstration && <ProposalPanel run={run} />}
        <RunNotices run={run} />
        {!isDemonstration && <ProposalPanel run={run} />}
        <RepairStory run={run} />
        {!isLive(run) && <RemarksPanel runId={id} sealed={run.record.closing !== null} />}
      </div>
      <div id={TABS_ID} tabIndex={-1} className="min-w-0 scroll-mt-16 outline-none">
        <RunTabs run={run} />
      </div>
      <ProvisionDialog run={run} />
    </Page>
  );
}
