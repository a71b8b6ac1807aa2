import { z } from "zod";
import type { Modality, Provision } from "@/server/standards/document";

export const rowsSchema = z.array(
  z.object({ id: z.string().optional(), section: z.string(), level: z.string(), text: z.string() }),
);
export type Row = z.infer<typeof rowsSchema>[number];

export interface Score {
  rows: number;
  provisions: number;
  missed: Row[];
  extra: Provision[];
  /** Rows matched by label whose provision does not hold the row's whole text. */
  reworded: Row[];
}

const FORCE: Record<string, Modality> = { MUST: "SHALL", SHALL: "SHALL", SHOULD: "SHOULD", MAY: "MAY" };
const INFORMATIVE = /^info/i;

const letters = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
const numberOf = (label: string): string => label.toLowerCase().replace(/^conditional |^v(?=\d)/, "");

/** Pairs rows and provisions one to one: by label where the list has labels, else by section, force and text. */
export function score(list: Row[], all: Provision[]): Score {
  const rows = list.filter((row) => !INFORMATIVE.test(row.level));
  const byLabel = rows.every((row) => row.id !== undefined);
  const provisions = all.filter((each) => each.modality !== null && (!byLabel || each.printedLabel));
  const unpaired = new Map(provisions.map((each) => [each, letters(each.text)]));
  const missed: Row[] = [];
  const reworded: Row[] = [];
  for (const row of rows) {
    const words = letters(row.text);
    const candidates = [...unpaired].filter(([each]) =>
      byLabel
        ? numberOf(each.label) === numberOf(row.id ?? "")
        : each.section === row.section && each.modality === FORCE[row.level],
    );
    const [whole] = candidates.filter(([, text]) => text.includes(words)).sort((a, b) => a[1].length - b[1].length);
    const match = whole ?? (byLabel ? candidates[0] : undefined);
    if (match) unpaired.delete(match[0]);
    if (!whole) (match ? reworded : missed).push(row);
  }
  return { rows: rows.length, provisions: provisions.length, missed, extra: [...unpaired.keys()], reworded };
}

export function asRows(provisions: Provision[]): Row[] {
  return provisions.flatMap(({ section, modality, text }) => (modality ? [{ section, level: modality, text }] : []));
}
