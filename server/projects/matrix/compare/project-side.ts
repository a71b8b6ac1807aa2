import { readCheckout } from "@/server/runs/freshness";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { Citations } from "../../annotations/citations";
import type { LoadedProject } from "../../load-project";
import { getProject } from "../../projects";
import type { MatrixRow } from "../matrix";
import { boundStandard, matrixIn } from "../matrix-of";
import type { Cell, OpenSide } from "./comparison";

/** Where the source quotes a provision has no bearing on its status. */
export const NO_CITATIONS: Citations = { cited: [], problems: [], unbound: [] };

export function standardsBoundBy({ config }: LoadedProject): StandardRef[] {
  return config.standards.map(({ id, revision }) => ({ id, revision }));
}

export function cellsOfRows({ id, revision }: StandardRef, rows: readonly MatrixRow[]): Cell[] {
  return rows.map(({ label, instanceId, section, modality, text, context, standing, strength, current }) => ({
    ...{ standard: { id, revision }, label, instanceId, section, modality, text, context },
    ...{ standing, strength, runId: current?.runId ?? null },
  }));
}

/** As its matrix has it. */
export async function openProject(id: string, actor: string): Promise<OpenSide> {
  const project = await getProject(id);
  const checkout = await readCheckout(project, actor);
  return {
    standards: standardsBoundBy(checkout),
    async read(standardId) {
      const matrix =
        standardId && (await matrixIn(project, checkout, boundStandard(checkout, standardId), NO_CITATIONS));
      const cells = matrix ? cellsOfRows(matrix.standard, matrix.rows) : [];
      return { subject: { kind: "project", project }, tree: checkout.source, cells };
    },
  };
}
