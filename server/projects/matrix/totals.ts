import type { LooseKeyword, Section } from "@/server/standards/document";
import {
  ROW_STATUSES,
  type Counts,
  type Matrix,
  type MatrixRow,
  type MatrixSection,
  type StrengthCounts,
  type Totals,
} from "./matrix";

export function totalsOf(rows: readonly Pick<MatrixRow, "modality" | "standing">[]): Totals {
  const none = (): Counts => Object.fromEntries([...ROW_STATUSES, "total"].map((key) => [key, 0])) as Counts;
  const totals = { ALL: none(), SHALL: none(), SHOULD: none(), MAY: none() };
  for (const { modality, standing } of rows) {
    for (const counts of [totals.ALL, totals[modality]]) {
      counts[standing] += 1;
      counts.total += 1;
    }
  }
  return totals;
}

export function strengthsOf(rows: readonly Pick<MatrixRow, "modality" | "strength">[]): Matrix["strengths"] {
  const none = (): StrengthCounts => ({ CHALLENGED: 0, TESTED: 0, READ: 0, UNCONTROLLED: 0 });
  const totals = { ALL: none(), SHALL: none(), SHOULD: none(), MAY: none() };
  for (const { modality, strength } of rows)
    if (strength) for (const counts of [totals.ALL, totals[modality]]) counts[strength] += 1;
  return totals;
}

export function sectionsOf(
  sections: readonly Section[],
  rows: readonly MatrixRow[],
  strays: readonly LooseKeyword[],
): MatrixSection[] {
  const held = new Map(
    sections.map(({ number, parent }) => [number, { parent, rows: [] as MatrixRow[], strayKeywords: 0 }]),
  );
  for (const each of [...rows, ...strays]) {
    for (let at = held.get(each.section); at; at = at.parent === null ? undefined : held.get(at.parent))
      if ("keyword" in each) at.strayKeywords += 1;
      else at.rows.push(each);
  }
  return sections.flatMap(({ number, title, parent }) => {
    const { rows: within = [], strayKeywords = 0 } = held.get(number) ?? {};
    return within.length > 0 ? [{ number, title, parent, totals: totalsOf(within), strayKeywords }] : [];
  });
}
