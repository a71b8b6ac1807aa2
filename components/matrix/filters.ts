"use client";

import { useSearchParams } from "next/navigation";
import { setUrlParams } from "@/components/ui/use-url-state";
import { STRENGTH_ORDER } from "@/components/ui/vocabulary";
import type { Strength } from "@/server/engine/verdict/judgement";
import {
  ROW_STATUSES,
  type Matrix,
  type MatrixRow,
  type RowStatus,
  type Totals,
} from "@/server/projects/matrix/matrix";

export interface Filters {
  force: keyof Totals;
  status: RowStatus | null;
  strength: Strength | null;
  evidence: "bound" | "none" | null;
  section: string | null;
  q: string;
}

export function useFilters(): Filters {
  const params = useSearchParams();
  const oneOf = <T extends string>(key: string, choices: readonly T[]): T | null =>
    choices.find((each) => each === params.get(key)) ?? null;
  return {
    force: oneOf("force", ["SHALL", "SHOULD", "MAY"] as const) ?? "ALL",
    status: oneOf("status", ROW_STATUSES),
    strength: oneOf("strength", STRENGTH_ORDER),
    evidence: oneOf("evidence", ["bound", "none"] as const),
    section: params.get("section"),
    q: params.get("q") ?? "",
  };
}

export function setFilters(changes: Partial<Record<keyof Filters | "standard", string | null>>): void {
  setUrlParams({ ...changes, page: null });
}

export function clearFilters(): void {
  setFilters({ force: null, status: null, strength: null, evidence: null, section: null, q: null });
}

export function subtreeOf({ sections }: Matrix, top: string): Set<string> {
  const inside = new Set([top]);
  for (const { number, parent } of sections) if (parent !== null && inside.has(parent)) inside.add(number);
  return inside;
}

/** The names of its tests, checks and symbols. */
export function evidenceOf({ checks, symbols }: MatrixRow): string[] {
  return [
    ...checks.flatMap(({ entry }) => entry.junit?.tests ?? entry.id),
    ...symbols.flatMap(({ entry }) => entry.symbol ?? entry.files ?? []),
  ];
}

export function rowsMatching(matrix: Matrix, { force, status, strength, evidence, section, q }: Filters): MatrixRow[] {
  const inside = section === null ? null : subtreeOf(matrix, section);
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  return matrix.rows.filter((row) => {
    const bound = evidenceOf(row);
    const text = words.length > 0 ? [row.label, row.text, ...bound].join(" ").toLowerCase() : "";
    return (
      (force === "ALL" || row.modality === force) &&
      (status === null || row.standing === status) &&
      (strength === null || row.strength === strength) &&
      (evidence === null || (evidence === "bound") === bound.length > 0) &&
      (inside === null || inside.has(row.section)) &&
      words.every((word) => text.includes(word))
    );
  });
}
