"use client";

import { BookOpen } from "lucide-react";
import { useState, type ReactNode } from "react";
import { DemonstrateButton } from "@/components/demonstrate/demonstrate-button";
import { links } from "@/components/links";
import { EntryForm, type FormTarget } from "@/components/project/entries/entry-form";
import { ProjectFault } from "@/components/project/project-fault";
import { useProject, type OpenProject } from "@/components/project/use-project";
import { VerifyButton } from "@/components/project/verify-button";
import { ReportMenu } from "@/components/reports/report-menu";
import { ButtonLink } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { DeclareBar } from "./declare-bar";
import { setFilters, useFilters } from "./filters";
import { RowsPanel } from "./rows-panel";
import { SectionsPanel } from "./sections-panel";
import { useSelection } from "./selection";
import { Notices, Summary } from "./summary";
import { TrendPanel } from "./trend-panel";
import { useMatrix } from "./use-matrix";
import { WatchPanel } from "./watch-panel";

interface ProjectProps {
  project: OpenProject;
  refresh: () => Promise<unknown>;
}

function MatrixView({ project, matrix, refresh }: ProjectProps & { matrix: Matrix }): ReactNode {
  const filters = useFilters();
  const selection = useSelection(matrix);
  const [form, setForm] = useState<FormTarget | null>(null);
  const closeForm = (): void => {
    setForm(null);
    void refresh();
  };
  return (
    <>
      <Summary matrix={matrix} filters={filters} />
      <Notices matrix={matrix} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_19rem]">
        <RowsPanel {...{ matrix, filters, selection }} openForm={setForm} />
        <div className="flex min-w-0 flex-col gap-5">
          <SectionsPanel {...{ matrix, filters, selection }} />
          <TrendPanel matrix={matrix} />
          <WatchPanel matrix={matrix} />
        </div>
      </div>
      {selection.rows.length > 0 && <DeclareBar {...{ matrix, selection, refresh }} />}
      {form && <EntryForm project={project} target={form} onClose={closeForm} />}
    </>
  );
}

function StandardMatrix({ project, standardId, refresh }: ProjectProps & { standardId: string }): ReactNode {
  const query = useMatrix(project.id, standardId);
  return (
    <Loaded query={query} rows={10}>
      {(matrix) => <MatrixView {...{ project, matrix }} refresh={() => Promise.all([query.refetch(), refresh()])} />}
    </Loaded>
  );
}

export function MatrixScreen({ projectId }: { projectId: string }): ReactNode {
  const query = useProject(projectId);
  const [asked] = useUrlState("standard");
  const [section] = useUrlState("section");
  const standards = query.data?.settings?.config.standards ?? [];
  const standard = standards.find(({ id }) => id === asked) ?? standards[0];
  return (
    <Page wide>
      <Loaded query={query} rows={10}>
        {(project) => (
          <>
            <PageHeader
              title={standard ? `Matrix of ${standard.id} ${standard.revision}` : "Matrix"}
              crumbs={[
                { label: "Projects", href: links.projects },
                { label: project.name, href: links.project(projectId) },
              ]}
              actions={
                <>
                  {standards.length > 1 && (
                    <SelectField
                      label="Standard"
                      hideLabel
                      value={standard?.id}
                      onChange={(id) => setFilters({ standard: id, section: null, subject: null })}
                    >
                      {standards.map(({ id }) => (
                        <option key={id}>{id}</option>
                      ))}
                    </SelectField>
                  )}
                  {project.fault === null && standard && <ReportMenu of={{ projectId, standardId: standard.id }} />}
                  {project.fault === null && standard && (
                    <DemonstrateButton projectId={projectId} standardId={standard.id} section={section ?? undefined} />
                  )}
                  {project.fault === null && <VerifyButton project={project} standardId={standard?.id} />}
                </>
              }
            />
            {project.fault !== null ? (
              <ProjectFault fault={project.fault} busy={query.isFetching} onRetry={query.refetch} />
            ) : standard ? (
              <StandardMatrix key={standard.id} project={project} standardId={standard.id} refresh={query.refetch} />
            ) : (
              <EmptyState
                icon={BookOpen}
                title="No standard is bound"
                action={<ButtonLink href={links.project(projectId)}>Bind a standard</ButtonLink>}
              >
                The matrix holds every provision of a standard against this project.
              </EmptyState>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
