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
import { searchRows } from "@/server/projects/matrix/search-rows";

export interface Filters {
  force: keyof Totals;
  status: RowStatus | null;
  strength: Strength | null;
  evidence: "bound" | "none" | null;
  section: string | null;
  /** A row matches if it has any of them. */
  subject: string[];
  q: string;
}

const FILTERS: readonly (keyof Filters)[] = ["force", "status", "strength", "evidence", "section", "subject", "q"];

/** Stands for the subject of a provision that names none. */
export const NO_SUBJECT = "none";

export function subjectsIn({ subjects }: MatrixRow): string[] {
  return subjects.length > 0 ? subjects : [NO_SUBJECT];
}

/** The filters as the URL has them, for a link that keeps them. */
export function useFilterQuery(): Record<string, string | null> {
  const params = useSearchParams();
  return Object.fromEntries(FILTERS.map((key) => [key, params.get(key)]));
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
    subject:
      params
        .get("subject")
        ?.toLowerCase()
        .match(/[^\s,]+/g) ?? [],
    q: params.get("q") ?? "",
  };
}

export function setFilters(changes: Partial<Record<keyof Filters, string | null>>): void {
  setUrlParams({ ...changes, page: null });
}

export function clearFilters(): void {
  setFilters(Object.fromEntries(FILTERS.map((key) => [key, null])));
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

export function rowsMatching(matrix: Matrix, filters: Filters): MatrixRow[] {
  const { force, status, strength, evidence, section, subject, q } = filters;
  const inside = section === null ? null : subtreeOf(matrix, section);
  const found = searchRows(matrix.rows, q, (row) => ({
    labels: [row.label],
    words: [row.context, row.text, ...evidenceOf(row)],
  }));
  return found.filter((row) => {
    const bound = evidenceOf(row);
    return (
      (force === "ALL" || row.modality === force) &&
      (status === null || row.standing === status) &&
      (strength === null || row.strength === strength) &&
      (evidence === null || (evidence === "bound") === bound.length > 0) &&
      (inside === null || inside.has(row.section)) &&
      (subject.length === 0 || subjectsIn(row).some((each) => subject.includes(each)))
    );
  });
}
