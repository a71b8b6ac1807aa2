import { InputError } from "@/server/platform/errors";
import { listSome, plural } from "@/server/platform/words";
import type { Block, ColumnNames, Reading, TableBlock } from "@/server/standards/formats/blocks";
import { addTo, squeeze } from "@/server/standards/text";
import { type Layout, filled, layoutOf } from "./columns";
import { asidesOf } from "./standing";

export interface Row {
  /** As the user's program shows it. */
  number: number;
  cells: string[];
  /** Why the row requires nothing, whatever it says. */
  hidden?: string;
  /** The columns whose cells are struck out. */
  struck?: number[];
}

export interface Sheet {
  /** Null in a file that has only one. */
  name: string | null;
  rows: Row[];
}

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
const DATE = new RegExp(
  String.raw`^(?:(?:19|20)\d\d-\d\d-\d\d(?:[T ][\d:]+)?|\d\d?/\d\d?/\d{2,4}|\d\d\.\d\d\.(?:19|20)\d\d|\d\d?[-. ]+${MONTH}(?:-\d+)?|${MONTH}-\d\d)$`,
  "i",
);
const MEND_IDS = "Format the column as text and type the ids again.";

/** Reads tables in which every row is a requirement. */
export function readSheets(given: Sheet[], fileName: string, chosen: ColumnNames = {}): Reading {
  const sheets = given
    .map(({ name, rows }) => ({
      name,
      where: name === null ? fileName : `${fileName}, sheet "${name}",`,
      rows: rows.map((row) => ({ ...row, cells: row.cells.map(squeeze) })).filter(({ cells }) => filled(cells) > 0),
    }))
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({
      ...sheet,
      layout: layoutOf(
        sheet.rows.map(({ cells }) => cells),
        chosen,
      ),
    }));
  const layouts = sheets.flatMap(({ layout }) => (typeof layout === "string" ? [] : [layout]));
  if (sheets.length > 0 && layouts.length === 0)
    throw new InputError(
      sheets
        .slice(0, 5)
        .map(({ where, layout }) => `${where} ${String(layout)}`)
        .join(" "),
    );

  const warnings: string[] = [];
  const blocks = sheets.flatMap(({ name, where, rows, layout }): Block[] => {
    const title = name !== null && sheets.length > 1 ? squeeze(name) : "Requirements";
    const heading: Block = { kind: "heading", text: title, level: 1, depth: 0 };
    const isGuessAmongLists =
      typeof layout !== "string" && !layout.isNamed && layout.id === null && layouts.some(({ isNamed }) => isNamed);
    if (typeof layout !== "string" && !isGuessAmongLists)
      return [heading, ...listBlocks(rows, layout, where, warnings)];
    warnings.push(`${where} has no clear text column, so only its rows with a keyword are provisions.`);
    const rowAsides = rows.map((row) =>
      asideOf(
        row,
        row.cells.flatMap((cell, at) => (cell ? at : [])),
      ),
    );
    return [heading, { kind: "table", header: [], rows: rows.map(({ cells }) => cells), rowAsides, depth: 0 }];
  });
  return { title: fileName.replace(/^.*[\\/]|\.[^.]*$/g, ""), blocks, warnings };
}

function asideOf({ hidden, struck }: Row, columns: number[]): string | null {
  return hidden ?? (struck && columns.every((at) => struck.includes(at)) ? "struck out" : null);
}

function listBlocks(rows: Row[], layout: Layout, where: string, warnings: string[]): Block[] {
  const header = rows[layout.headerAt]?.cells ?? [];
  const column = header[layout.text] ? `"${header[layout.text]}"` : String(layout.text + 1);
  const body = rows.slice(layout.headerAt + 1).filter(({ cells }) => cells.join() !== header.join());
  checkRows(body, header, layout, where);
  if (!layout.isNamed)
    warnings.push(`${where} heads no column "Requirement", so column ${column} was read as the text.`);

  const taken = [layout.id, layout.text, ...layout.sections.flat()];
  const arrange = (cells: string[]): string[] => [
    cells[layout.id ?? -1] ?? "",
    cells[layout.text] ?? "",
    ...others.map((at) => cells[at] ?? ""),
  ];
  const others = [
    ...new Set(body.flatMap(({ cells }) => cells.flatMap((cell, at) => (cell && !taken.includes(at) ? at : [])))),
  ].sort((a, b) => a - b);
  const blocks: Block[] = [];
  const paragraph = (cells: string[]): Block => ({
    kind: "paragraph",
    text: cells.filter(Boolean).join(" "),
    depth: 0,
  });
  for (const { cells } of rows.slice(0, Math.max(0, layout.headerAt))) blocks.push(paragraph(cells));

  const stated = asidesOf(body.map(({ cells }) => others.map((at) => [header[at] ?? "", cells[at] ?? ""] as const)));
  const asides = new Map(body.map((row, at) => [row.number, asideOf(row, [layout.text]) ?? stated[at] ?? null]));
  const textless: number[] = [];
  for (const { titles, rows: members } of groupsOf(body, layout)) {
    for (const [level, text] of titles) blocks.push({ kind: "heading", text, level: level + 2, depth: 0 });
    let table: TableBlock | null = null;
    for (const { number, cells } of members) {
      if (cells[layout.text]) {
        if (!table)
          blocks.push(
            (table = { kind: "table", header: arrange(header), rows: [], rowAsides: [], isList: true, depth: 0 }),
          );
        table.rows.push(arrange(cells));
        table.rowAsides?.push(asides.get(number) ?? null);
      } else if (arrange(cells).some(Boolean)) {
        textless.push(number);
        const text = cells.filter(Boolean).join(" ");
        const isTitle =
          filled(cells) === 1 && text.length <= 80 && !/^\S*\d\S*$|[.!]$|\b(?:shall|must|should|may)\b/i.test(text);
        if (isTitle) table = null;
        blocks.push(
          isTitle ? { kind: "heading", text, level: layout.sections.length + 2, depth: 0 } : paragraph(cells),
        );
      } else if (titles.length === 0 || cells !== members[0]?.cells) textless.push(number);
    }
  }
  if (textless.length > 0)
    warnings.push(
      `${where} has ${plural(textless.length, "row")} with nothing in column ${column}, read as headings or plain text: ${listSome(textless.map(String), 20)}.`,
    );
  return blocks;
}

interface Group {
  /** The headings that open it, each with its level. */
  titles: [number, string][];
  rows: Row[];
}

/** A section's rows need not be adjacent, and an empty section cell continues the one above. */
function groupsOf(body: Row[], { sections }: Layout): Group[] {
  let path = sections.map(() => "");
  // "Framing", "framing" and "Framing." are one section, under its first spelling.
  const spellings = new Map<string, string>();
  const spelt = (typed: string): string => {
    const title = typed.normalize("NFKC");
    const key = title.toLowerCase().replace(/[.:]$/, "");
    if (!spellings.has(key)) spellings.set(key, title);
    return spellings.get(key) ?? title;
  };
  const pathed = body.map((row) => {
    const own = sections
      .map((level) =>
        level
          .map((at) => row.cells[at])
          .filter(Boolean)
          .join(" "),
      )
      .map(spelt);
    const changed = own.findIndex((title, level) => title && title !== path[level]);
    if (changed >= 0) path = [...path.slice(0, changed), ...own.slice(changed)];
    return { row, path };
  });
  const split = (members: typeof pathed, level: number): Group[] => {
    if (level === sections.length) return [{ titles: [], rows: members.map(({ row }) => row) }];
    const byTitle = new Map<string, typeof pathed>([["", []]]);
    for (const member of members) addTo(byTitle, member.path[level] ?? "", member);
    return [...byTitle].flatMap(([title, part]) =>
      (part.length > 0 ? split(part, level + 1) : []).map((group, at): Group =>
        title && at === 0 ? { ...group, titles: [[level, title], ...group.titles] } : group,
      ),
    );
  };
  return split(pathed, 0);
}

function checkRows(body: Row[], header: string[], { id }: Layout, where: string): void {
  const decimals = new Map<string, number>();
  for (const { number, cells } of body) {
    if (header.length > 0 && filled(cells.slice(header.length)) > 0)
      throw new InputError(
        `${where} has more cells in row ${number} than in its header. Put quotation marks around a text that holds the separator.`,
      );
    const value = cells[id ?? -1] ?? "";
    if (DATE.test(value) || /^\d(?:[.,]\d+)?E\+\d+$/.test(value))
      throw new InputError(
        `${where} has the id "${value}" in row ${number}: a spreadsheet has turned it into a ${DATE.test(value) ? "date" : "number"}. ${MEND_IDS}`,
      );
    // 1.10 becomes 1.1, and then follows 1.9.
    const [, whole, part] = /^(\d+)[.,](\d+)$/.exec(value) ?? [];
    if (whole === undefined) continue;
    if (decimals.get(whole) === Number(part) * 10 - 1)
      throw new InputError(
        `${where} has the id "${value}" in row ${number}, where ${value}0 is due: a spreadsheet has turned it into a number. ${MEND_IDS}`,
      );
    if (decimals.has(whole) || Number(part) <= 1) decimals.set(whole, Number(part));
  }
}
