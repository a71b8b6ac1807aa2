import type { Passage } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import type { Block } from "@/server/standards/formats/blocks";
import { spellUnicodeScripts } from "@/server/standards/scripts";

/** A block, or one row of a table, with the passage that shows it. */
export interface Unit {
  passage: Passage;
  depth: number;
  page: number | null;
  pageStarts: number[];
  level: number;
  quoted: boolean;
  marker: string | null;
  row: Row | null;
  /** Why the prose requires nothing. */
  aside?: string;
}

export interface Row {
  /** Counts the document's tables from 1. */
  table: number;
  header: string[];
  cells: string[];
  isHeader: boolean;
  isList?: boolean;
  /** Why the row requires nothing. */
  aside?: string;
}

export const CELL_SEPARATOR = " | ";

export function unitsOf(blocks: Block[], edition: Edition): Unit[] {
  const spelt = (text: string): string => edition.since(2, spellUnicodeScripts(text), text);
  let table = 0;
  return blocks.flatMap((block): Unit[] => {
    const base = {
      depth: block.depth,
      page: block.page ?? null,
      pageStarts: [],
      level: 0,
      quoted: false,
      marker: null,
      row: null,
    };
    const nesting = block.depth > 0 && { depth: block.depth };
    if (block.kind === "table") {
      table += 1;
      const header = block.header.map(spelt);
      return [header, ...block.rows.map((cells) => cells.map(spelt))]
        .map((cells, index): Unit => ({
          ...base,
          page: block.rowPages?.[index - 1] ?? base.page,
          passage: { kind: "row", text: cells.join(CELL_SEPARATOR), marks: [], ...nesting },
          row: {
            table,
            header,
            cells,
            isHeader: cells === header,
            isList: block.isList,
            aside: block.rowAsides?.[index - 1] ?? undefined,
          },
        }))
        .filter(({ row }) => row?.cells.some(Boolean));
    }
    const unit = {
      ...base,
      passage: {
        kind: block.kind,
        text: block.kind === "code" ? block.text : spelt(block.text),
        marks: [],
        ...nesting,
      },
      pageStarts: block.pageStarts ?? [],
    };
    if (block.kind === "heading") return [{ ...unit, level: block.level }];
    if (block.kind === "code") return [unit];
    return [{ ...unit, quoted: block.quoted ?? false, marker: block.marker ?? null, aside: block.aside }];
  });
}

export function isProse(unit: Unit): boolean {
  return unit.passage.kind === "paragraph" || unit.passage.kind === "item";
}
