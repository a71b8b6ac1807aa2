"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ProjectFault } from "@/components/project/project-fault";
import { loadedStandards, useProject, type OpenProject } from "@/components/project/use-project";
import { VerifyButton } from "@/components/project/verify-button";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { SuiteSection } from "./suite-section";

function ProjectTests({ project }: { project: OpenProject }): ReactNode {
  const standards = loadedStandards(project);
  const [wanted] = useUrlState("standard");
  const standard = standards.find(({ id }) => id === wanted) ?? standards[0];
  if (!standard) {
    return (
      <Card>
        <EmptyState
          icon={BookOpen}
          title="No standard to bind tests to"
          action={<ButtonLink href={links.project(project.id)}>Open the project</ButtonLink>}
        >
          {project.settings.unavailable[0]?.message ?? "Bind a standard to the project first."}
        </EmptyState>
      </Card>
    );
  }
  return (
    <>
      {standards.length > 1 && (
        <Segmented
          label="Standard"
          options={standards.map(({ id, revision }) => ({ value: id, label: `${id} ${revision}` }))}
          value={standard.id}
          onChange={(id) => setUrlParams({ standard: id, provision: null })}
        />
      )}
      <SuiteSection project={project} standard={standard.id} />
    </>
  );
}

export function TestsScreen({ projectId }: { projectId: string }): ReactNode {
  const query = useProject(projectId);
  return (
    <Page>
      <Loaded query={query} rows={8}>
        {(project) => (
          <>
            <PageHeader
              title="Tests"
              crumbs={[
                { label: "Projects", href: links.projects },
                { label: project.name, href: links.project(projectId) },
              ]}
              description="List the tests that you already have, so that they can be bound to provisions."
              actions={project.fault === null && <VerifyButton project={project} />}
            />
            {project.fault === null ? (
              <ProjectTests project={project} />
            ) : (
              <ProjectFault fault={project.fault} busy={query.isFetching} onRetry={query.refetch} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
