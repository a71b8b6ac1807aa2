"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { AddProjectButton } from "@/components/project/add-project-button";
import { ProjectList } from "@/components/project/project-list";
import { RunRow } from "@/components/run-list/run-row";
import { useRuns } from "@/components/run-list/use-runs";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Page, PageHeader } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { Project } from "@/server/projects/project";
import type { RunSummary } from "@/server/runs/read-runs";
import { BlockedMissions } from "./blocked-missions";
import { Concerns } from "./concerns";
import { Welcome } from "./welcome";

const RECENT_RUNS = 8;

function Activity({ projects, runs }: { projects: Project[]; runs: RunSummary[] }): ReactNode {
  const finishes = runs.flatMap(({ finishedAt }) => finishedAt ?? []);
  return (
    <>
      <PageHeader title="Overview" actions={<AddProjectButton>Add a project</AddProjectButton>} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex min-w-0 flex-col gap-5">
          <Concerns lastFinish={finishes.sort().at(-1)} />
          <BlockedMissions />
          <Panel
            title="Recent runs"
            actions={
              <ButtonLink variant="ghost" size="sm" href={links.runs}>
                All runs
              </ButtonLink>
            }
          >
            <LongList
              items={runs}
              first={RECENT_RUNS}
              empty="No runs yet. Start one from a project, or run an example."
            >
              {(run) => <RunRow key={run.id} run={run} showProject />}
            </LongList>
          </Panel>
        </div>
        <Panel title="Projects" count={projects.length}>
          <ProjectList projects={projects} first={8} />
        </Panel>
      </div>
    </>
  );
}

export function OverviewScreen(): ReactNode {
  const projects = useQuery(useTRPC().projects.list.queryOptions());
  const recent = useRuns({ limit: RECENT_RUNS });
  return (
    <Page>
      <Loaded query={projects} rows={6}>
        {(list) => (
          <Loaded query={recent} rows={6}>
            {({ runs }) => (list.length + runs.length === 0 ? <Welcome /> : <Activity projects={list} runs={runs} />)}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
