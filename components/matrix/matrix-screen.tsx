"use client";

import { useState, type ReactNode } from "react";
import { DemonstrateButton } from "@/components/demonstrate/demonstrate-button";
import { StandardChoice, WithStandard } from "@/components/project/chosen-standard";
import { EntryForm, type FormTarget } from "@/components/project/entries/entry-form";
import { entryListLink } from "@/components/project/entries/entry-lists";
import type { OpenProject } from "@/components/project/use-project";
import { WithProject } from "@/components/project/with-project";
import { ReportMenu } from "@/components/reports/report-menu";
import { StatementButton } from "@/components/reports/statement-button";
import { ScreenHeader } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { standardName, type StandardRef } from "@/server/standards/provision-ref";
import { DeclareBar } from "./declare-bar";
import { useFilters } from "./filters";
import { RowsPanel } from "./rows-panel";
import { SectionsPanel } from "./sections-panel";
import { useSelection } from "./selection";
import { Notices, Summary } from "./summary";
import { TrendPanel } from "./trend-panel";
import { useMatrix } from "./use-matrix";
import { WatchPanel } from "./watch-panel";

function MatrixView({ project, matrix }: { project: OpenProject; matrix: Matrix }): ReactNode {
  const filters = useFilters();
  const selection = useSelection(matrix);
  const [form, setForm] = useState<FormTarget | null>(null);
  return (
    <>
      <Summary matrix={matrix} filters={filters} />
      <Notices matrix={matrix} mendAt={entryListLink(project.id, project.settings.problems[0]?.kind ?? null)} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_19rem]">
        <RowsPanel {...{ matrix, filters, selection }} openForm={setForm} />
        <div className="flex min-w-0 flex-col gap-5">
          <SectionsPanel {...{ matrix, filters, selection }} />
          <TrendPanel matrix={matrix} />
          <WatchPanel matrix={matrix} />
        </div>
      </div>
      <DeclareBar {...{ project, matrix, selection }} />
      {form && <EntryForm project={project} target={form} onClose={() => setForm(null)} />}
    </>
  );
}

function StandardMatrix({ project, standard }: { project: OpenProject; standard: StandardRef }): ReactNode {
  const query = useMatrix(project.id, standard.id);
  const [section] = useUrlState("section");
  const of = { projectId: project.id, standardId: standard.id };
  return (
    <>
      <ScreenHeader
        title={`Matrix of ${standardName(standard)}`}
        actions={
          <>
            <StatementButton {...of} />
            <ReportMenu of={of} />
            <DemonstrateButton {...of} section={section ?? undefined} />
          </>
        }
      />
      <Loaded query={query} rows={10}>
        {(matrix) => <MatrixView {...{ project, matrix }} />}
      </Loaded>
    </>
  );
}

export function MatrixScreen({ projectId }: { projectId: string }): ReactNode {
  return (
    <WithProject id={projectId}>
      {(project) => (
        <>
          <StandardChoice project={project} />
          <WithStandard project={project}>
            {(standard) => <StandardMatrix key={standard.id} {...{ project, standard }} />}
          </WithStandard>
        </>
      )}
    </WithProject>
  );
}
