"use client";

import { useState } from "react";
import type { Matrix, MatrixRow } from "@/server/projects/matrix/matrix";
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

export function useSelection(matrix: Matrix): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const [ticked, setTicked] = useState<string[]>([]);
  const ofRows = (rows: readonly MatrixRow[]): TickState => {
    const count = rows.filter(({ instanceId }) => ids.has(instanceId)).length;
    const checked = count > 0 && count === rows.length;
    const toggle = (): void => {
      const next = new Set(ids);
      for (const { instanceId } of rows) next[checked ? "delete" : "add"](instanceId);
      setIds(next);
    };
    return { checked, partly: count > 0 && !checked, toggle };
  };
  const ofSection = (number: string): TickState => {
    const inside = subtreeOf(matrix, number);
    const state = ofRows(matrix.rows.filter(({ section }) => inside.has(section)));
    const toggle = (): void => {
      state.toggle();
      setTicked([...new Set([...ticked, number])]);
    };
    return { ...state, toggle };
  };
  return {
    rows: matrix.rows.filter(({ instanceId }) => ids.has(instanceId)),
    sections: ticked.filter((number) => ofSection(number).checked),
    ofRows,
    ofSection,
    clear: () => {
      setIds(new Set());
      setTicked([]);
    },
  };
}
