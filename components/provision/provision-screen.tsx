"use client";

import { SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useFilterQuery } from "@/components/matrix/filters";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { useMatrix } from "@/components/matrix/use-matrix";
import { WithStandard } from "@/components/project/chosen-standard";
import { EntryForm, type FormTarget } from "@/components/project/entries/entry-form";
import type { OpenProject } from "@/components/project/use-project";
import { WithProject } from "@/components/project/with-project";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { ScreenHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { useUrlState } from "@/components/ui/use-url-state";
import { modalityTerm } from "@/components/ui/vocabulary";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { EvidenceColumn } from "./evidence-column";
import { Neighbours } from "./neighbours";
import { StandingColumn } from "./standing-column";

function ProvisionView({ project, matrix }: { project: OpenProject; matrix: Matrix }): ReactNode {
  const [named] = useUrlState("provision");
  const [form, setForm] = useState<FormTarget | null>(null);
  const { id: standard, revision } = matrix.standard;
  const toMatrix = links.matrix(project.id, { ...useFilterQuery(), standard });
  const row = matrix.rows.find(
    ({ instanceId, name }) => named === instanceId || named?.toLowerCase() === name.toLowerCase(),
  );
  const crumbs = [{ label: `Matrix of ${standard} ${revision}`, href: toMatrix }];
  if (!row) {
    return (
      <>
        <ScreenHeader title="Provision" crumbs={crumbs} />
        <EmptyState
          icon={SearchX}
          title={named ? `${named} names no one normative provision of ${standard}` : "No provision is chosen"}
          action={<ButtonLink href={toMatrix}>Choose one in the matrix</ButtonLink>}
        />
      </>
    );
  }
  const at = { projectId: project.id, standard, provision: row.instanceId };
  return (
    <>
      <ScreenHeader
        title={row.label}
        crumbs={crumbs}
        description={
          <p className="flex flex-wrap items-center gap-1.5">
            <span className="mr-1 text-xs">{modalityTerm(row.modality, row.negated).word}</span>
            <StatusBadge term={STANDING_TERMS[row.standing]} />
            <StrengthBadge strength={row.strength} />
          </p>
        }
        actions={<Neighbours {...{ matrix, row }} />}
      />
      <div key={row.instanceId} className="grid items-start gap-5 xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <StandingColumn {...{ at, matrix, row }} openForm={setForm} />
        <EvidenceColumn {...{ at, matrix, row }} />
      </div>
      {form && <EntryForm project={project} target={form} onClose={() => setForm(null)} />}
    </>
  );
}

function InStandard({ project, standardId }: { project: OpenProject; standardId: string }): ReactNode {
  // A label must not be looked up in another standard than the one that its link names.
  const [asked] = useUrlState("standard");
  return (
    <Loaded query={useMatrix(project.id, asked ?? standardId)} rows={10}>
      {(matrix) => <ProvisionView {...{ project, matrix }} />}
    </Loaded>
  );
}

export function ProvisionScreen({ projectId }: { projectId: string }): ReactNode {
  return (
    <WithProject id={projectId}>
      {(project) => (
        <WithStandard project={project}>{({ id }) => <InStandard project={project} standardId={id} />}</WithStandard>
      )}
    </WithProject>
  );
}
