"use client";

import { FlaskConical, Play, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { BoardLink } from "@/components/board/board-link";
import { links } from "@/components/links";
import { RunRow } from "@/components/run-list/run-row";
import { useRuns } from "@/components/run-list/use-runs";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Page, PageHeader } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { AnnotationsPanel } from "./annotations-panel";
import { ClosurePanel } from "./closure-panel";
import { CommandsPanel } from "./commands-panel";
import { EntryPanels } from "./entries/entry-panels";
import { GateButton } from "./gate-button";
import { ProjectFault } from "./project-fault";
import { RemoveProjectButton } from "./remove-project-button";
import { StandardsPanel } from "./standards-panel";
import { useProject } from "./use-project";
import { VerifyButton } from "./verify-button";

const RECENT_RUNS = 4;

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

export function ProjectScreen({ id }: { id: string }): ReactNode {
  const query = useProject(id);
  return (
    <Page>
      <Loaded query={query} rows={8}>
        {(project) => (
          <>
            <PageHeader
              title={project.name}
              crumbs={[{ label: "Projects", href: links.projects }]}
              description={<span className="font-mono text-xs">{project.path}</span>}
              actions={
                <>
                  <RemoveProjectButton project={project} />
                  <BoardLink projectId={id} />
                  {project.fault === null && (
                    <>
                      <ButtonLink icon={FlaskConical} href={links.tests(id)}>
                        Tests
                      </ButtonLink>
                      <ButtonLink icon={Table2} href={links.matrix(id)}>
                        Matrix
                      </ButtonLink>
                      <VerifyButton project={project} />
                      <GateButton project={project} />
                      <ButtonLink variant="primary" icon={Play} href={links.newRun(id)}>
                        New run
                      </ButtonLink>
                    </>
                  )}
                </>
              }
            />
            {project.fault === null ? (
              <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem]">
                <div className="flex min-w-0 flex-col gap-5">
                  <StandardsPanel project={project} />
                  <AnnotationsPanel project={project} />
                  <EntryPanels project={project} />
                </div>
                <div className="flex min-w-0 flex-col gap-5">
                  <RecentRuns projectId={id} />
                  <CommandsPanel project={project} />
                  <ClosurePanel project={project} />
                </div>
              </div>
            ) : (
              <>
                <ProjectFault fault={project.fault} busy={query.isFetching} onRetry={query.refetch} />
                <RecentRuns projectId={id} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
