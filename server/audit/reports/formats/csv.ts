import { COLUMNS, type Report } from "../report";

/** A spreadsheet would compute a cell that starts like a formula; an apostrophe keeps it text. */
function cell(value: string): string {
  return `"${value.replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'").replaceAll('"', '""')}"`;
}

/** A plain table. Each row repeats the verdict and its scope, so that no filter can part a status from them. */
export function write({ verdict, scope, rows }: Report): string {
  const body = rows.length > 0 ? rows.map((row) => COLUMNS.map(({ of }) => of(row))) : [COLUMNS.map(() => "")];
  const table = [
    [...COLUMNS.map(({ name }) => name), "Verdict", "Scope"],
    ...body.map((cells) => [...cells, verdict, scope]),
  ];
  // Excel reads UTF-8 only after a byte order mark.
  return `\uFEFF${table.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}
