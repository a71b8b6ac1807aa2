"use client";

import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useSummaries } from "@/components/overview/use-summaries";
import { useRuns } from "@/components/run-list/use-runs";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { RunBadges } from "@/components/ui/run-badges";
import { EmptyState, Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { outcomeOf } from "@/components/ui/vocabulary";
import { AddProjectButton } from "./add-project-button";
import { ProjectList } from "./project-list";

function LastRun({ projectId }: { projectId: string }): ReactNode {
  const runs = useRuns({ projectId, limit: 1 }).data?.runs;
  const run = runs?.[0];
  if (!run) return runs && <span className="text-xs text-muted">No runs yet</span>;
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
      <span>
        Last run <RelativeTime at={run.createdAt} />
      </span>
      <RunBadges run={outcomeOf(run)} />
    </span>
  );
}

export function ProjectsScreen(): ReactNode {
  const summaries = useSummaries("name");
  return (
    <Page>
      <PageHeader
        title="Projects"
        description="Git repositories, each with its settings in its own onus.json."
        actions={<AddProjectButton variant="primary">Add a project</AddProjectButton>}
      />
      <Loaded query={summaries}>
        {(shown) =>
          shown.total > 0 || summaries.isNarrowed ? (
            <ProjectList brief title="By name" {...{ summaries, shown }} detail={(id) => <LastRun projectId={id} />} />
          ) : (
            <Card>
              <EmptyState
                icon={FolderGit2}
                title="No projects yet"
                action={<ButtonLink href={links.examples}>See the examples</ButtonLink>}
              >
                Add a repository by its path, or start with an example.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
