"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { REFRESH_MS } from "@/components/matrix/use-matrix";
import { LinkedEntryForm } from "@/components/project/entries/entry-form";
import type { OpenProject } from "@/components/project/use-project";
import { WithProject } from "@/components/project/with-project";
import { StatementButton } from "@/components/reports/statement-button";
import { RunRow } from "@/components/run-list/run-row";
import { useRuns } from "@/components/run-list/use-runs";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { StandingPanel } from "./standing-panel";
import { LaterSteps, NextStep } from "./steps";

const RECENT_RUNS = 4;
const WAITING_MS = 2000;

function RecentRuns({ projectId }: { projectId: string }): ReactNode {
  return (
    <Panel
      title="Recent runs"
      actions={
        <ButtonLink variant="ghost" size="sm" href={links.runsOf(projectId)}>
          All runs
        </ButtonLink>
      }
    >
      <Loaded query={useRuns({ projectId, limit: RECENT_RUNS })} rows={2}>
        {({ runs }) => (
          <LongList items={runs} first={RECENT_RUNS} empty="No runs yet.">
            {(run) => <RunRow key={run.id} run={run} showProject={false} />}
          </LongList>
        )}
      </Loaded>
    </Panel>
  );
}

function Summary({ project }: { project: OpenProject }): ReactNode {
  // As with the matrix, an old answer may be green for a tree that has moved on.
  const { data, error, refetch } = useQuery(
    useTRPC().projects.summary.queryOptions(
      { id: project.id },
      {
        gcTime: 0,
        refetchInterval: ({ state }) =>
          state.data?.steps.some(({ kind }) => kind.startsWith("AWAIT")) ? WAITING_MS : REFRESH_MS,
      },
    ),
  );
  return (
    <Loaded query={{ data: error ? undefined : data, error, refetch }} rows={8}>
      {({ standards, steps: [next, ...later] }) => (
        <>
          {next && <NextStep project={project} step={next} />}
          <div className="flex flex-col gap-5 empty:hidden xl:flex-row xl:items-start">
            {standards.length > 0 && (
              <div className="flex min-w-0 flex-1 flex-col gap-5">
                {standards.map((standing) => (
                  <StandingPanel key={standing.standard.id} projectId={project.id} standing={standing} />
                ))}
                {standards.length > 1 && (
                  <div>
                    <StatementButton projectId={project.id} />
                  </div>
                )}
              </div>
            )}
            {later.length > 0 && <LaterSteps project={project} steps={later} />}
          </div>
        </>
      )}
    </Loaded>
  );
}

export function SummaryScreen({ projectId }: { projectId: string }): ReactNode {
  return (
    <>
      <WithProject id={projectId}>
        {(project) => (
          <>
            <Summary project={project} />
            <LinkedEntryForm project={project} />
          </>
        )}
      </WithProject>
      <RecentRuns projectId={projectId} />
    </>
  );
}
