import SSF from "ssf";
import { InputError } from "@/server/platform/errors";
import type { Edition } from "@/server/standards/edition";
import type { ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { checkTableSize } from "@/server/standards/formats/markup/grid";
import { type Element, childAt, childrenOf, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { type Part, openOffice } from "@/server/standards/formats/office";
import { marked, scriptNamed, spellScripts } from "@/server/standards/scripts";
import { type Row, readSheets } from "./sheets";
import { type Shared, hiddenReader, strikeReader } from "./xlsx-marks";

export async function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Promise<Reading> {
  const workbook = await openOffice(bytes, fileName, "workbook", "an Excel workbook");
  const shared = {
    strings: childrenOf(workbook.linked("sharedStrings")?.root, "si"),
    styles: workbook.linked("styles")?.root,
  };
  const valueOf = cellReader(workbook, shared, fileName, options.edition);
  const isStruck = strikeReader(shared);
  const spent = { cells: 0, characters: 0 };
  const spend = (cells: number, characters: number): void =>
    checkTableSize((spent.cells += cells), (spent.characters += characters), fileName);
  const sheets = findAll(workbook.root, "sheet").map(({ attributes: { name = "", id = "", state = "" } }) => {
    const sheet = workbook.linked(id);
    if (!sheet) throw new InputError(`${fileName} is damaged: it lacks the sheet "${name}".`);
    const rows = rowsOf(sheet.root, { valueOf, isStruck }, spend);
    return { name, rows: /hidden/i.test(state) ? rows.map((row) => ({ ...row, hidden: "on a hidden sheet" })) : rows };
  });
  return readSheets(sheets, fileName, options.columns);
}

function rowsOf(
  sheet: Element,
  { valueOf, isStruck }: { valueOf: (cell: Element) => string; isStruck: (cell: Element) => boolean },
  spend: (cells: number, characters: number) => void,
): Row[] {
  const rows: Row[] = [];
  const isHidden = hiddenReader(sheet);
  let [number, width] = [0, 0];
  for (const row of childrenOf(childAt(sheet, "sheetData"), "row")) {
    number = Number(row.attributes.r) || number + 1;
    const cells: string[] = [];
    const struck: number[] = [];
    let column = -1;
    for (const cell of childrenOf(row, "c")) {
      column = positionOf(cell.attributes.r)?.column ?? column + 1;
      const value = valueOf(cell);
      spend(0, value.length);
      if (value) cells[column] = value;
      if (value && isStruck(cell)) struck.push(column);
    }
    width = Math.max(width, cells.length);
    if (cells.length > 0)
      rows.push({ number, cells, struck, hidden: isHidden(row, number) ? "a hidden row" : undefined });
  }
  spend(rows.length * width, 0);

  // A merged cell holds its value in the top row, and it applies to each row that it spans.
  const indexes = new Map(rows.map((row, at) => [row.number, at]));
  for (const { attributes } of childrenOf(childAt(sheet, "mergeCells"))) {
    const [from, to] = (attributes.ref ?? "").split(":").map(positionOf);
    const top = indexes.get(from?.row ?? 0);
    if (!from || !to || top === undefined) continue;
    const value = rows[top]?.cells[from.column] ?? "";
    for (let at = top + 1, row = rows[at]; value && row && row.number <= to.row; row = rows[++at]) {
      spend(1, value.length);
      row.cells[from.column] ??= value;
    }
  }
  return rows.map((row) => ({ ...row, cells: Array.from({ length: width }, (_, at) => row.cells[at] ?? "") }));
}

function positionOf(reference: string | undefined): { row: number; column: number } | null {
  const [, letters, row] = /^([A-Z]{1,3})(\d+)$/.exec(reference ?? "") ?? [];
  if (!letters) return null;
  return { row: Number(row), column: [...letters].reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) - 1 };
}

/** A number reads as the sheet shows it, so that an id formatted as 007 or 1.10 keeps its zeros. */
function cellReader(
  workbook: Part,
  { styles, ...shared }: Shared,
  fileName: string,
  edition: Edition,
): (cell: Element) => string {
  const strings = shared.strings.map((item) => richText(item, edition));
  const custom = new Map(
    childrenOf(childAt(styles, "numFmts")).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const formats = childrenOf(childAt(styles, "cellXfs")).map(
    ({ attributes: { numFmtId } }) => custom.get(numFmtId) ?? SSF.get_table()[Number(numFmtId)],
  );
  const date1904 = /^(?:1|true)$/.test(childAt(workbook.root, "workbookPr")?.attributes.date1904 ?? "");

  return (cell) => {
    const { t: type = "n", s: style, r: reference } = cell.attributes;
    const value = rawText(childAt(cell, "v"));
    if (type === "inlineStr") return richText(childAt(cell, "is"), edition);
    if (!value && type !== "str" && childAt(cell, "f"))
      throw new InputError(
        `${fileName} has a formula in ${reference} that was never calculated. Open it in a spreadsheet and save it again.`,
      );
    if (!value) return "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type !== "n") return value;
    const format = formats[Number(style ?? 0)] ?? "General";
    const plain = String(Number(Number(value).toPrecision(15)));
    if (/^(?:General|@)$/i.test(format)) return plain;
    try {
      const isDay = SSF.is_date(format) && /[dy]/i.test(format.replace(/\[.*?\]|".*?"/g, ""));
      return SSF.format(isDay ? "yyyy-mm-dd" : format, Number(value), { date1904 }) || plain;
    } catch {
      return plain;
    }
  };
}

function richText(holder: Element | undefined, edition: Edition): string {
  const runs = childrenOf(holder).map((run) => {
    if (run.name !== "r") return run.name === "t" ? rawText(run) : "";
    const text = rawText(childAt(run, "t"));
    return edition.since(2, marked(text, scriptNamed(childAt(run, "rPr", "vertAlign")?.attributes.val)), text);
  });
  return spellScripts(
    runs.join("").replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}
