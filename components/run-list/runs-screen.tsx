"use client";

import { useQuery } from "@tanstack/react-query";
import { ListChecks, Play } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { PagedRuns } from "./paged-runs";

export function RunsCard({ projectId }: { projectId?: string }): ReactNode {
  return (
    <Card className="overflow-hidden">
      <PagedRuns
        projectId={projectId}
        pageSize={25}
        empty={
          <EmptyState
            icon={ListChecks}
            title="No runs yet"
            action={
              !projectId && (
                <>
                  <ButtonLink href={links.projects}>Choose a project</ButtonLink>
                  <ButtonLink href={links.examples}>Run an example</ButtonLink>
                </>
              )
            }
          >
            A run judges one change to a project against the provisions that its request names.
          </EmptyState>
        }
      />
    </Card>
  );
}

export function RunsScreen(): ReactNode {
  const [projectId] = useUrlState("project");
  const projects = useQuery(useTRPC().projects.list.queryOptions()).data ?? [];
  return (
    <Page>
      <PageHeader
        title="Runs"
        description="Every request that Onus has judged, newest first."
        actions={
          <>
            <SelectField
              label="Project"
              hideLabel
              className="w-48"
              value={projectId ?? ""}
              onChange={(project) => setUrlParams({ project, before: null })}
            >
              <option value="">All projects</option>
              {projects.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </SelectField>
            {projectId && (
              <ButtonLink variant="primary" icon={Play} href={links.newRun(projectId)}>
                New run
              </ButtonLink>
            )}
          </>
        }
      />
      <RunsCard projectId={projectId ?? undefined} />
    </Page>
  );
}
