"use client";

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { AddProjectButton } from "@/components/project/add-project-button";
import { ProjectList } from "@/components/project/project-list";
import { RunRow } from "@/components/run-list/run-row";
import { useRuns } from "@/components/run-list/use-runs";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Page, PageHeader } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { RunSummary } from "@/server/runs/read-runs";
import { useSummaries } from "./use-summaries";
import { Welcome } from "./welcome";

const RECENT_RUNS = 8;

function RecentRuns({ runs }: { runs: RunSummary[] }): ReactNode {
  return (
    <Panel
      title="Recent runs"
      actions={
        <ButtonLink variant="ghost" size="sm" href={links.runs}>
          All runs
        </ButtonLink>
      }
    >
      <LongList items={runs} first={RECENT_RUNS} empty="No runs yet. Start one from a project, or run an example.">
        {(run) => <RunRow key={run.id} run={run} showProject />}
      </LongList>
    </Panel>
  );
}

export function OverviewScreen(): ReactNode {
  const summaries = useSummaries("urgency");
  const recent = useRuns({ limit: RECENT_RUNS });
  return (
    <Page>
      <Loaded query={summaries} rows={6}>
        {(shown) => (
          <Loaded query={recent} rows={6}>
            {({ runs }) =>
              shown.total + runs.length === 0 && !summaries.isNarrowed ? (
                <Welcome />
              ) : (
                <>
                  <PageHeader title="Overview" actions={<AddProjectButton>Add a project</AddProjectButton>} />
                  <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem]">
                    <ProjectList title="Projects" summaries={summaries} shown={shown} />
                    <RecentRuns runs={runs} />
                  </div>
                </>
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
