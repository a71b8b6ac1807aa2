import { COLUMNS, type Report } from "../report";

/** Programs read columns by their places, so new ones go after these two. */
const VERDICT_PLACE = 11;

/** A spreadsheet would compute a cell that starts like a formula; an apostrophe keeps it text. */
function cell(value: string): string {
  return `"${value.replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'").replaceAll('"', '""')}"`;
}

/** A plain table. Each row repeats the verdict and its scope, so that no filter can part a status from them. */
export function write({ verdict, scope, answer, rows }: Report): string {
  const body = rows.length > 0 ? rows.map((row) => COLUMNS.map(({ of }) => of(row))) : [COLUMNS.map(() => "")];
  const table = [
    COLUMNS.map(({ name }) => name).toSpliced(VERDICT_PLACE, 0, "Verdict", "Scope"),
    ...body.map((cells) => cells.toSpliced(VERDICT_PLACE, 0, verdict, scope)),
  ];
  if (answer) table.forEach((cells, row) => cells.push(row === 0 ? "Answer" : answer));
  // Excel reads UTF-8 only after a byte order mark.
  return `\uFEFF${table.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}
