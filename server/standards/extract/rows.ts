import { type Reservation, normativeKeywords } from "./keywords";
import type { LabelFinder } from "./labels";
import { type Statement, wholeOf } from "./statement";
import type { Row, Unit } from "./units";

const LABEL_COLUMN = /^(?:#|no\.?|ref\.?|label|(?:req(?:uirement)?[ _.]*)?id|identifier|number)$/i;
const REQUIREMENT_COLUMN = /^(?:normative )?(?:requirement|statement|rule)s?(?: text)?$/i;
const TEXT_COLUMN = /description|text|requirement|statement/i;

export function rowStatement(unit: Unit, row: Row, labels: LabelFinder, reservation: Reservation): Statement | null {
  const { label, role, cells } = takeLabel(row, labels);
  if (row.isHeader && label === null && !cells.some((cell) => isSentence(cell) && /[.!]$/.test(cell))) return null;
  const header = row.isHeader ? [] : row.header;
  const named = cells.findIndex((cell, column) => TEXT_COLUMN.test(header[column] ?? "") && isSentence(cell));
  const listed = REQUIREMENT_COLUMN.test(header[named] ?? "");
  const operative = cells.join(" | ");
  if (!cells.some(Boolean)) return null;
  if (label === null && !listed && normativeKeywords(operative, reservation).length === 0) return null;

  const described = (skipped: number): string =>
    cells
      .flatMap((cell, column) =>
        cell && column !== skipped ? [header[column] ? `${header[column]}: ${cell}` : cell] : [],
      )
      .join("; ");
  const base = { label, role, operative, pieces: [wholeOf(unit)], table: row.table };
  if (label === null && !listed && cells.filter(Boolean).length > 1)
    return { ...base, text: described(-1), head: described(-1) };

  const main =
    named >= 0
      ? named
      : cells.reduce((best, cell, column) => (cell.length > (cells[best]?.length ?? 0) ? column : best), 0);
  const head = cells[main] ?? "";
  return { ...base, head, text: described(main) ? `${head} (${described(main)})` : head };
}

function isSentence(cell: string): boolean {
  return cell.split(" ", 3).length === 3;
}

function takeLabel(
  { cells, header }: Row,
  labels: LabelFinder,
): { label: string | null; role: string | null; cells: string[] } {
  const idColumn = header.findIndex((name) => LABEL_COLUMN.test(name));
  for (const [column, cell] of cells.entries()) {
    const opening = labels.opening(cell);
    // A label alone in a later column, such as "See also", is a reference.
    if (opening && (column === 0 || column === idColumn || opening.end < cell.length)) {
      return { ...opening, cells: cells.with(column, cell.slice(opening.end).trim()) };
    }
  }
  for (const [column, cell] of cells.entries()) {
    const [trailing] = labels.trailing(cell);
    if (trailing)
      return {
        ...trailing,
        cells: cells.with(column, cell.slice(0, trailing.start).trimEnd() + cell.slice(trailing.end)),
      };
  }
  const id = cells[idColumn] ?? "";
  const isList = cells.some((cell, column) => TEXT_COLUMN.test(header[column] ?? "") && isSentence(cell));
  if (isList && /^\d{1,4}(?:[.-]\d{1,4}){1,9}$/.test(id))
    return { label: id, role: null, cells: cells.with(idColumn, "") };
  return { label: null, role: null, cells };
}
