import { statusAndStrength, worstFirst, type Report, type Result, type Row } from "../report";
import { markup, Markup } from "./markup";

/** So that a print in black and white tells the results apart. */
export const MARKS: Record<Result, string> = { PASSED: "✓", FAILED: "✗", UNDECIDED: "?", EXCLUDED: "–" };

const STYLE = new Markup(`
@page { margin: 16mm 14mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif; } }
body { font: 14px/1.45 system-ui, sans-serif; color: #18181b; background: #fff; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5em; margin: 0; }
h2 { font-size: 1.1em; margin: 1.6em 0 .4em; break-after: avoid; }
p { margin: 0 0 .3em; }
small, dt, thead { color: #52525b; }
.PASSED { --tone: #166534; } .FAILED { --tone: #b91c1c; } .UNDECIDED { --tone: #92400e; } .EXCLUDED { --tone: #52525b; }
strong { color: var(--tone); }
.verdict { border: 1px solid var(--tone); border-left-width: 6px; padding: .7em 1em .5em; margin: 1em 0; }
.verdict strong { font-size: 1.25em; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .2em 1.2em; }
dd { margin: 0; }
dd, .text, pre { white-space: pre-wrap; }
ul { margin: 0; padding-left: 1.2em; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { text-align: left; vertical-align: top; padding: .5em .8em .5em 0; border-bottom: 1px solid #d4d4d8; }
thead th:first-child { width: 18%; }
tr { break-inside: avoid; }
small { display: block; font-weight: normal; }
pre { font-size: .85em; margin: .4em 0 0; padding-left: .7em; border-left: 2px solid #d4d4d8; }
@media print { body { font-size: 9.5pt; max-width: none; margin: 0; padding: 0; } }
`);

export function minuteOf(at: string): string {
  return `${at.slice(0, 16).replace("T", " ")} UTC`;
}

export function wordsInHtml({ context, text }: Pick<Row, "context" | "text">): Markup {
  return markup`${context !== "" && markup`<small>Context: <i>${context}</i></small>`}${text}`;
}

export function groundsInHtml({ grounds, counterexamples }: Pick<Row, "grounds" | "counterexamples">): Markup {
  const shown = counterexamples.filter(({ diff }) => diff !== "");
  return markup`${grounds.filter((ground) => !shown.some(({ words }) => words === ground)).map((ground) => markup`<p>${ground}</p>`)}
${shown.map(({ words, diff }) => markup`<p>${words}</p><pre>${diff.split("\n").slice(2).join("\n")}</pre>`)}`;
}

export function verdictInHtml({ verdict, result, scope }: Pick<Report, "verdict" | "result" | "scope">): Markup {
  return markup`<div class="verdict ${result}"><p><strong>${MARKS[result]} ${verdict}</strong></p><p>${scope}</p></div>`;
}

function tableRow(row: Row): Markup {
  return markup`<tr class="${row.result}">
<th scope="row">${row.label}<small>${row.modality}, ${row.applicability.toLowerCase()}</small><small>${row.standard}, §&nbsp;${row.section}</small></th>
<td class="text">${wordsInHtml(row)}</td>
<td><p><strong>${MARKS[row.result]} ${statusAndStrength(row)}</strong></p>${groundsInHtml(row)}
${row.nextStep !== "" && markup`<small>Next: ${row.nextStep}</small>`}${row.output !== "" && markup`<pre>${row.output}</pre>`}</td>
</tr>`;
}

/** `style` is added to that of every report, as it is. */
export function htmlPage(title: string, body: Markup, style: string = ""): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}${new Markup(style)}</style>
</head>
<body><main>
${body}
</main></body>
</html>
`.source;
}

export function write(report: Report): string {
  const { title, at, facts, answer, notes, rows } = report;
  const table = markup`<h2>Provisions</h2>
<table><thead><tr><th>Provision</th><th>Text</th><th>Finding</th></tr></thead><tbody>${worstFirst(rows).map(tableRow)}</tbody></table>`;
  const body = markup`<h1>${title}</h1>
<small>Onus, ${minuteOf(at)}</small>
${verdictInHtml(report)}
<dl>${facts.map(({ name, value }) => markup`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
${answer !== undefined && markup`<h2>Answer</h2><p class="text">${answer}</p>`}
${notes.length > 0 && markup`<h2>Notes</h2><ul>${notes.map((note) => markup`<li>${note}</li>`)}</ul>`}
${rows.length > 0 && table}`;
  return htmlPage(title, body);
}
