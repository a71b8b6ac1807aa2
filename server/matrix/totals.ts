import type { Section } from "@/server/standards/document";
import { STANDINGS, type Counts, type MatrixRow, type MatrixSection, type Totals } from "./matrix";

export function totalsOf(rows: readonly MatrixRow[]): Totals {
  const none = (): Counts => Object.fromEntries([...STANDINGS, "total"].map((key) => [key, 0])) as Counts;
  const totals = { ALL: none(), SHALL: none(), SHOULD: none(), MAY: none() };
  for (const { modality, standing } of rows) {
    for (const counts of [totals.ALL, totals[modality]]) {
      counts[standing] += 1;
      counts.total += 1;
    }
  }
  return totals;
}

export function sectionsOf(sections: readonly Section[], rows: readonly MatrixRow[]): MatrixSection[] {
  const held = new Map(sections.map(({ number, parent }) => [number, { parent, rows: [] as MatrixRow[] }]));
  for (const row of rows) {
    for (let at = held.get(row.section); at; at = at.parent === null ? undefined : held.get(at.parent))
      at.rows.push(row);
  }
  return sections.flatMap(({ number, title, parent }) => {
    const within = held.get(number)?.rows ?? [];
    return within.length > 0 ? [{ number, title, parent, totals: totalsOf(within) }] : [];
  });
}
