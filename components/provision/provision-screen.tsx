"use client";

import { SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useFilterQuery } from "@/components/matrix/filters";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { useMatrix } from "@/components/matrix/use-matrix";
import { EntryForm, type FormTarget } from "@/components/project/entries/entry-form";
import { ProjectFault } from "@/components/project/project-fault";
import { useProject, type OpenProject } from "@/components/project/use-project";
import { VerifyButton } from "@/components/project/verify-button";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { useUrlState } from "@/components/ui/use-url-state";
import { modalityTerm } from "@/components/ui/vocabulary";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { EvidenceColumn } from "./evidence-column";
import { Neighbours } from "./neighbours";
import { StandingColumn } from "./standing-column";

interface ProjectProps {
  project: OpenProject;
  refresh: () => Promise<unknown>;
}

function ProvisionView({ project, matrix, refresh }: ProjectProps & { matrix: Matrix }): ReactNode {
  const [named] = useUrlState("provision");
  const [form, setForm] = useState<FormTarget | null>(null);
  const { id: standard, revision } = matrix.standard;
  const toMatrix = links.matrix(project.id, { ...useFilterQuery(), standard });
  const row = matrix.rows.find(
    ({ instanceId, name }) => named === instanceId || named?.toLowerCase() === name.toLowerCase(),
  );
  const crumbs = [
    { label: "Projects", href: links.projects },
    { label: project.name, href: links.project(project.id) },
    { label: `Matrix of ${standard} ${revision}`, href: toMatrix },
  ];
  if (!row) {
    return (
      <>
        <PageHeader title="Provision" crumbs={crumbs} />
        <EmptyState
          icon={SearchX}
          title={named ? `${named} names no one normative provision of ${standard}` : "No provision is chosen"}
          action={<ButtonLink href={toMatrix}>Choose one in the matrix</ButtonLink>}
        />
      </>
    );
  }
  const at = { projectId: project.id, standard, provision: row.instanceId };
  const closeForm = (): void => {
    setForm(null);
    void refresh();
  };
  return (
    <>
      <PageHeader
        title={row.label}
        crumbs={crumbs}
        description={
          <p className="flex flex-wrap items-center gap-1.5">
            <span className="mr-1 text-xs">{modalityTerm(row.modality, row.negated).word}</span>
            <StatusBadge term={STANDING_TERMS[row.standing]} />
            <StrengthBadge strength={row.strength} />
          </p>
        }
        actions={
          <>
            <Neighbours {...{ matrix, row }} />
            <VerifyButton project={project} standardId={standard} />
          </>
        }
      />
      <div key={row.instanceId} className="grid items-start gap-5 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <StandingColumn {...{ at, matrix, row }} openForm={setForm} />
        <EvidenceColumn {...{ at, matrix, row }} />
      </div>
      {form && <EntryForm project={project} target={form} onClose={closeForm} />}
    </>
  );
}

function InStandard({ project, refresh }: ProjectProps): ReactNode {
  const [asked] = useUrlState("standard");
  const query = useMatrix(project.id, asked ?? project.settings.config.standards[0]?.id);
  return (
    <Loaded query={query} rows={10}>
      {(matrix) => <ProvisionView {...{ project, matrix }} refresh={() => Promise.all([query.refetch(), refresh()])} />}
    </Loaded>
  );
}

export function ProvisionScreen({ projectId }: { projectId: string }): ReactNode {
  const query = useProject(projectId);
  return (
    <Page wide>
      <Loaded query={query} rows={10}>
        {(project) =>
          project.fault === null ? (
            <InStandard project={project} refresh={query.refetch} />
          ) : (
            <>
              <PageHeader title="Provision" crumbs={[{ label: project.name, href: links.project(projectId) }]} />
              <ProjectFault fault={project.fault} busy={query.isFetching} onRetry={query.refetch} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
