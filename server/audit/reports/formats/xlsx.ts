import { strToU8, zipSync } from "fflate";
import { abridge } from "@/server/platform/words";
import { COLUMNS, summaryOf, type Report } from "../report";
import { markup, xmlDocument, type Markup } from "./markup";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/** Excel refuses a cell of more than 32,767. */
const MAX_CELL_CHARACTERS = 32_000;

/** Style 1 is a cell and 2 a heading. Both stay text when they are edited. */
const STYLES = markup`<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf xfId="0"/>${[0, 1].map((font) => markup`<xf xfId="0" fontId="${font}" quotePrefix="1" applyFont="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>`)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

function place(column: number, row: number): string {
  return `${String.fromCharCode(65 + column)}${row + 1}`;
}

function cell(value: string, column: number, row: number): Markup {
  // Excel would read `_x001B_` as the character with that code.
  const text = abridge(value, MAX_CELL_CHARACTERS).replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_");
  return markup`<c r="${place(column, row)}" s="${row === 0 ? 2 : 1}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

function sheet(widths: number[], rows: string[][], { filtered }: { filtered: boolean }): Markup {
  return markup`<worksheet xmlns="${MAIN}">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.map((width, index) => markup`<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`)}</cols>
<sheetData>${rows.map((cells, row) => markup`<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row))}</row>`)}</sheetData>
${filtered && markup`<autoFilter ref="A1:${place(widths.length - 1, rows.length - 1)}"/>`}
</worksheet>`;
}

function relationships(targets: [type: string, target: string][]): Markup {
  return markup`<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map(
    ([type, target], index) =>
      markup`<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  )}</Relationships>`;
}

export function write(report: Report): Uint8Array {
  const summary = [["Onus", report.title], ...summaryOf(report).map(({ name, value }) => [name, value])];
  const table = [COLUMNS.map(({ name }) => name), ...report.rows.map((row) => COLUMNS.map(({ of }) => of(row)))];
  const parts = {
    "[Content_Types].xml": markup`<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
${[1, 2].map((number) => markup`<Override PartName="/xl/worksheets/sheet${number}.xml" ContentType="${TYPE}.worksheet+xml"/>`)}
</Types>`,
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": markup`<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>
<sheet name="Summary" sheetId="1" r:id="rId1"/><sheet name="Provisions" sheetId="2" r:id="rId2"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ["worksheet", "worksheets/sheet1.xml"],
      ["worksheet", "worksheets/sheet2.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": STYLES,
    "xl/worksheets/sheet1.xml": sheet([18, 110], summary, { filtered: false }),
    "xl/worksheets/sheet2.xml": sheet(
      COLUMNS.map(({ width }) => width),
      table,
      { filtered: true },
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, part]) => [path, strToU8(xmlDocument(part))])));
}
