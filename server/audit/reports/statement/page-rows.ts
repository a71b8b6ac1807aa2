import { groupBy, stretchesOf } from "@/server/platform/collections";
import { deviationLimits } from "@/server/projects/matrix/expiry";
import type { RowStatus } from "@/server/projects/matrix/matrix";
import { forceOf } from "../cells";
import { groundsInHtml, MARKS, minuteOf, wordsInHtml } from "../formats/html";
import { markup, type Markup } from "../formats/markup";
import { resultOfRow } from "../matrix-report";
import { inWords, statusAndStrength } from "../report";
import type { StatementPart, StatementRemark, StatementRow, StatementRun } from "./statement";

const ACTS: Record<StatementRemark["kind"], string> = {
  "reviewer.signed": "Signed off",
  "reviewer.objected": "Objected to",
  "reviewer.noted": "Noted",
};

/** Amber is for what somebody claimed and did not show. */
function toneOf(status: RowStatus): string {
  return status === "UNDECLARED" ? "EXCLUDED" : resultOfRow(status);
}

export function statusInHtml(status: RowStatus, strength: string | null = null): Markup {
  const words = statusAndStrength({ status: inWords(status), strength: strength ?? "" });
  const mark = status === "DEVIATED" ? "!" : MARKS[resultOfRow(status)];
  return markup`<strong class="${toneOf(status)}">${mark}&nbsp;${words}</strong>`;
}

/** A line breaks before a label's number, and not at its hyphen. */
export function labelInHtml({ label }: StatementRow): Markup {
  const at = label.lastIndexOf(" ") + 1;
  return markup`${label.slice(0, at)}<span class="number">${label.slice(at)}</span>`;
}

function listed(name: string, items: readonly string[]): Markup[] {
  return items.map((item) => markup`<small class="item">${name} ${item}</small>`);
}

export function remarkInHtml({ kind, actor, at, text, provision }: StatementRemark): Markup {
  const tone = kind === "reviewer.objected" ? "FAILED" : kind === "reviewer.signed" ? "PASSED" : "EXCLUDED";
  return markup`<p class="text"><strong class="${tone}">${ACTS[kind]}</strong> by ${actor}${provision !== null && ` on ${provision.label}`}, ${minuteOf(at)}${text !== "" && `: ${text}`}</p>`;
}

/** "Run 1, signed off by ada" */
function runLine(run: StatementRun, number: number): Markup {
  const stances = (["reviewer.signed", "reviewer.objected"] as const).map((kind) => {
    const actors = new Set(run.remarks.filter((each) => each.kind === kind).map(({ actor }) => actor));
    return actors.size > 0 && `; ${ACTS[kind].toLowerCase()} by ${[...actors].join(", ")}`;
  });
  return markup`<small><a href="#run-${number}">Run ${number}</a>${stances}</small>`;
}

export const anchorOf = (part: number, row: number): string => `p${part + 1}-${row + 1}`;

/** Every provision of one standard, in the document's order. `place` is the standard's in the statement. */
export function provisionsInHtml(part: StatementPart, place: number, runs: readonly StatementRun[]): Markup {
  const titles = new Map(part.sections.map(({ number, title }) => [number, title]));
  const runLines = new Map(runs.map((run, at) => [run.id, runLine(run, at + 1)]));
  const notes = groupBy(
    runs.flatMap(({ remarks }) => remarks).filter(({ provision }) => provision?.standardId === part.id),
    ({ provision }) => provision?.instanceId,
  );
  const rowOf = ({ row, at }: { row: StatementRow; at: number }): Markup => {
    const { status, deviation, locations, output, runId } = row;
    return markup`<tr id="${anchorOf(place, at)}">
<th scope="row">${labelInHtml(row)}<small>${forceOf(row)}</small></th>
<td class="text">${wordsInHtml(row)}</td>
<td><p>${statusInHtml(status, row.strength)}</p>${status !== "UNDECLARED" && groundsInHtml(row)}
${deviation !== null && status !== "DEVIATED" && markup`<p>A deviation is recorded (${deviationLimits(deviation)}): ${deviation.reason}</p>`}
${output !== "" && markup`<pre>${output}</pre>`}${listed("Bound to", row.checks)}
${listed("See", locations)}
${(runId !== null && runLines.get(runId)) || false}${(notes.get(row.instanceId) ?? []).map(remarkInHtml)}</td></tr>
`;
  };
  const sections = stretchesOf(
    part.rows.map((row, at) => ({ row, at })),
    ({ row }, [first]) => row.section === first?.row.section,
  ).map((rows) => {
    const number = rows[0]?.row.section ?? "";
    const heading = [...new Set([number, titles.get(number) ?? ""])].join(" ").trim();
    return markup`<tbody>${heading !== "" && markup`<tr class="section"><th colspan="3" scope="rowgroup">${heading}</th></tr>`}${rows.map(rowOf)}</tbody>`;
  });
  return markup`<table class="provisions"><thead><tr><th>Provision</th><th>Text</th><th>Finding</th></tr></thead>${sections}</table>`;
}
