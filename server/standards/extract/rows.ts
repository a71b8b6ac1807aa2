import { ROLE, roleNamed } from "@/server/standards/label-shapes";
import { plainPunctuation } from "@/server/standards/text";
import { isSentence } from "./context/cuttings";
import { type Reservation, isBinding, normativeKeywords, usedKeywords } from "./keywords";
import type { LabelFinder } from "./labels";
import { type Statement, wholeOf } from "./statement";
import type { Row, Unit } from "./units";

const LABEL_COLUMN = /^(?:#|no\.?|ref\.?|label|(?:req(?:uirement)?[ _.]*)?id|identifier|number)$/i;
const REQUIREMENT_COLUMN = /^(?:normative )?(?:requirement|statement|rule)s?(?: text)?$/i;
const TEXT_COLUMN = /description|text|requirement|statement/i;
const DOTTED_ID = /^\d{1,4}(?:[.-]\d{1,4}){1,9}$/;
const OPENS_WITH_ROLE = new RegExp(`^(${ROLE}) `);
const ONLY_KEYWORD = /^(?:[^:]{1,40}: )?(?:MUST|SHALL|SHOULD|MAY|REQUIRED|RECOMMENDED|OPTIONAL)(?: NOT)?$/;
const COMMAND = /^(?:verify|ensure|check|confirm|make sure) (?!may|should|must|shall)/i;
const OPENING_CLAUSE = /^(?:if|when|whenever|where|while|unless|once|after|before|for|on|in|upon)\b[^,]*,/i;
const MAIN_CLAUSE_END =
  /[.;,(]\s|\b(?:that|which|who|whose|if|when|where|while|unless|as|because|since|so|and|but)\b|\(/i;

interface Labelled extends Pick<Statement, "label" | "role"> {
  /** Without the label. */
  cells: string[];
}

export function rowStatement(unit: Unit, row: Row, labels: LabelFinder, reservation: Reservation): Statement | null {
  if (row.isList && row.isHeader) return null;
  const { label, role, cells } = row.isList ? takeId(row, labels) : takeLabel(row, labels);
  if (row.isHeader && label === null && !cells.some((cell) => isSentence(cell) && /[.!]$/.test(cell))) return null;
  const header = row.isHeader ? [] : row.header;
  const named = row.isList
    ? 1
    : cells.findIndex((cell, column) => TEXT_COLUMN.test(header[column] ?? "") && isSentence(cell));
  const listed = row.isList || REQUIREMENT_COLUMN.test(header[named] ?? "");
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
  const others = cells.filter((cell, column) => column !== main && (named < 0 || bearsOnForce(cell)));
  const deciding = named < 0 ? head : decidingWords(head);
  // One row's "should" is deliberate, however the others spell their keywords.
  const stated = row.isList && role === null ? deciding.replace(/\bshould\b/g, "SHOULD") : deciding;
  return {
    ...base,
    operative: [stated, ...others].join(" | "),
    head,
    text: described(main) ? `${head} (${described(main)})` : head,
  };
}

/** A command binds, and the "may" of "Logs omit data which may be sensitive" does not make a row optional. */
function decidingWords(text: string): string {
  if (COMMAND.test(text)) return "SHALL";
  if (usedKeywords(text).some((keyword) => keyword.upperCase || isBinding(keyword))) return text;
  const clause = text.replace(OPENING_CLAUSE, "");
  const main = clause.slice(0, MAIN_CLAUSE_END.exec(clause)?.index);
  return usedKeywords(main).length > 0 ? clause : main;
}

/** A column of levels sets the force. A remark beside the text can only raise it. */
function bearsOnForce(cell: string): boolean {
  return ONLY_KEYWORD.test(cell) || usedKeywords(cell).some((keyword) => keyword.upperCase && isBinding(keyword));
}

function takeId(row: Row, labels: LabelFinder): Labelled {
  const [printed = "", text = ""] = row.cells;
  if (!printed) {
    const opening = labels.opening(text);
    const isLabelled = opening && opening.end < text.length;
    return isLabelled
      ? { ...opening, cells: row.cells.with(1, text.slice(opening.end).trim()) }
      : { label: null, role: null, cells: row.cells };
  }
  const id = plainPunctuation(printed).replace(/^\[(.+)\]$|(?<=.)[.:]$/, "$1");
  // A bare number could not be told from any other in a request.
  const label = /^\d+$/.test(id) ? `Requirement ${id}` : id;
  return { label, role: roleNamed(OPENS_WITH_ROLE.exec(id)?.[1] ?? ""), cells: row.cells.with(0, "") };
}

function takeLabel({ cells, header }: Row, labels: LabelFinder): Labelled {
  const idColumn = header.findIndex((name) => LABEL_COLUMN.test(name));
  for (const [column, cell] of cells.entries()) {
    const opening = labels.opening(cell);
    // A label alone in a later column, such as "See also", is a reference.
    if (opening && (column === 0 || column === idColumn || opening.end < cell.length)) {
      return { ...opening, cells: cells.with(column, cell.slice(opening.end).trim()) };
    }
  }
  const numbered = numberedRow(cells, header, idColumn);
  // The row's own number is its label, and a code that ends its text is a reference.
  const wasNumbered = numbered?.isInColumn === true && cells.every((cell) => labels.trailing(cell).length === 0);
  if (numbered && labels.edition.since(3, true, wasNumbered))
    return { label: numbered.label, role: null, cells: numbered.cells };
  for (const [column, cell] of cells.entries()) {
    const [trailing] = labels.trailing(cell);
    if (trailing)
      return {
        ...trailing,
        cells: cells.with(column, cell.slice(0, trailing.start).trimEnd() + cell.slice(trailing.end)),
      };
  }
  return { label: null, role: null, cells };
}

/** A dotted number in the column of ids, or at the start of the column of requirements. */
function numberedRow(
  cells: string[],
  header: string[],
  idColumn: number,
): { label: string; cells: string[]; isInColumn: boolean } | null {
  const id = cells[idColumn] ?? "";
  const isList = cells.some((cell, column) => TEXT_COLUMN.test(header[column] ?? "") && isSentence(cell));
  if (isList && DOTTED_ID.test(id)) return { label: id, cells: cells.with(idColumn, ""), isInColumn: true };
  const [, label = "", text = ""] = /^(\S+) (\p{Lu}.*)$/u.exec(cells[0] ?? "") ?? [];
  // In a PDF, a long id may touch its text, and leave that cell empty.
  const hasSlipped = idColumn === 0 && cells[1] === "" && TEXT_COLUMN.test(header[1] ?? "");
  if (hasSlipped && DOTTED_ID.test(label)) return { label, cells: cells.with(0, "").with(1, text), isInColumn: false };
  const opens = /\brequirements?$/i.test(header[0] ?? "") && DOTTED_ID.test(label) && isSentence(text);
  return opens ? { label, cells: cells.with(0, text), isInColumn: false } : null;
}
