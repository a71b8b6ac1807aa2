"use client";

import { z } from "zod";
import { useKept } from "@/components/ui/use-kept";
import type { Matrix, MatrixRow } from "@/server/projects/matrix/matrix";
import { standardName } from "@/server/standards/provision-ref";
import { subtreeOf } from "./filters";
import type { TickState } from "./tick";

export interface Selection {
  rows: MatrixRow[];
  /** Sections that were ticked as such. */
  sections: string[];
  ofRows: (rows: readonly MatrixRow[]) => TickState;
  ofSection: (number: string) => TickState;
  clear: () => void;
}

const keptSchema = z.object({ ids: z.array(z.string()), sections: z.array(z.string()) });

export function useSelection(matrix: Matrix): Selection {
  const [kept, keep] = useKept(`selection ${matrix.project.id} ${standardName(matrix.standard)}`, keptSchema);
  const [ids, ticked] = [new Set(kept?.ids), kept?.sections ?? []];
  const ofRows = (rows: readonly MatrixRow[], section?: string): TickState => {
    const count = rows.filter(({ instanceId }) => ids.has(instanceId)).length;
    const checked = count > 0 && count === rows.length;
    const toggle = (): void => {
      const next = new Set(ids);
      for (const { instanceId } of rows) next[checked ? "delete" : "add"](instanceId);
      keep({ ids: [...next], sections: [...new Set(ticked.concat(section ?? []))] });
    };
    return { checked, partly: count > 0 && !checked, toggle };
  };
  const ofSection = (number: string): TickState => {
    const inside = subtreeOf(matrix, number);
    return ofRows(
      matrix.rows.filter(({ section }) => inside.has(section)),
      number,
    );
  };
  return {
    rows: matrix.rows.filter(({ instanceId }) => ids.has(instanceId)),
    sections: ticked.filter((number) => ofSection(number).checked),
    ofRows,
    ofSection,
    clear: () => keep(null),
  };
}
