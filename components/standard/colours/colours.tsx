"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, useContext, useMemo, type ReactNode } from "react";
import { useMatrix } from "@/components/matrix/use-matrix";
import { useTRPC } from "@/components/trpc";
import { SelectField } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Counts, Matrix, MatrixRow } from "@/server/projects/matrix/matrix";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";

/** A project's matrix, indexed for colouring the text. */
export interface Colours {
  matrix: Matrix;
  /** By instance id. */
  rows: Map<string, MatrixRow>;
  /** By number. */
  sections: Map<string, Counts>;
}

const ColoursContext = createContext<Colours | null>(null);

/** Null while no project colours the standard. */
export function useColours(): Colours | null {
  return useContext(ColoursContext);
}

export function ColourPicker({ standard }: { standard: StandardRef }): ReactNode {
  const [chosen, choose] = useUrlState("project");
  const projects = useQuery(useTRPC().standards.uses.queryOptions(standard)).data?.boundBy ?? [];
  if (projects.length === 0 && !chosen) return null;
  return (
    <SelectField label="Colour by a project" hideLabel className="max-w-56" value={chosen ?? ""} onChange={choose}>
      <option value="">No project&apos;s statuses</option>
      {chosen && !projects.some(({ id }) => id === chosen) && <option value={chosen}>Another project</option>}
      {projects.map(({ id, name }) => (
        <option key={id} value={id}>
          Statuses in {name}
        </option>
      ))}
    </SelectField>
  );
}

interface ProviderProps {
  standard: StandardRef;
  children: ReactNode;
}

function ProjectColours({ standard, projectId, children }: ProviderProps & { projectId: string }): ReactNode {
  const { data, error } = useMatrix(projectId, standard.id);
  // Another revision can have the same words under the same label, and its statuses are still not this one's.
  const matrix = isSameStandard(data?.standard, standard) ? data : undefined;
  const colours = useMemo(
    () =>
      matrix && {
        matrix,
        rows: new Map(matrix.rows.map((row) => [row.instanceId, row])),
        sections: new Map(matrix.sections.map(({ number, totals }) => [number, totals.ALL])),
      },
    [matrix],
  );
  return (
    <ColoursContext value={colours ?? null}>
      <ErrorNotice error={error} className="mb-4" />
      {!data && !error && (
        <p role="status" className="mb-4 text-muted">
          Reading the project&apos;s statuses…
        </p>
      )}
      {data && !matrix && (
        <Notice tone="warn" className="mb-4">
          {data.project.name} binds {standardName(data.standard)}, so it has no statuses for this revision.
        </Notice>
      )}
      {children}
    </ColoursContext>
  );
}

/** Gives its children the statuses of the project that the URL names. */
export function ColourProvider(props: ProviderProps): ReactNode {
  const [projectId] = useUrlState("project");
  return projectId ? <ProjectColours {...props} projectId={projectId} /> : props.children;
}
