import { strengthSchema, type Strength } from "@/server/engine/verdict/judgement";
import { REDACTED } from "@/server/platform/secrets";
import { listSome, plural } from "@/server/platform/words";
import { deviationLimits } from "@/server/projects/matrix/expiry";
import { ROW_STATUSES, type RowStatus } from "@/server/projects/matrix/matrix";
import { standardName } from "@/server/standards/provision-ref";
import { blankedNote } from "../../blanked-note";
import { forceOf } from "../cells";
import { htmlPage, minuteOf, verdictInHtml } from "../formats/html";
import { markup, type Markup } from "../formats/markup";
import { inWords } from "../report";
import { anchorOf, labelInHtml, provisionsInHtml, remarkInHtml, statusInHtml } from "./page-rows";
import {
  DATA_FILE,
  trailFileOf,
  type Statement,
  type StatementPart,
  type StatementRow,
  type StatementRun,
} from "./statement";
import { licenceWarning, uncommittedClause } from "./words";

const STYLE = `
h2 { font-size: 1.25em; padding-bottom: .2em; border-bottom: 2px solid #18181b; }
h3 { font-size: 1em; margin: 1.3em 0 .3em; break-after: avoid; }
a { color: inherit; }
code { font-size: .92em; }
.totals { break-inside: avoid; table-layout: auto; overflow-wrap: normal; }
.totals :is(th, td) { padding-block: .25em; }
.totals thead th:first-child { width: 34%; }
.totals :is(td, thead th + th) { text-align: right; font-variant-numeric: tabular-nums; }
.totals .within th { font-weight: normal; padding-left: 1.6em; }
tfoot { font-weight: bold; }
thead th:first-child { width: 20%; }
.provisions thead th:first-child { width: 18%; }
.number { display: inline-block; text-decoration: inherit; }
.item { padding-left: 1em; text-indent: -1em; }
.section { break-after: avoid; }
.section th { background: #f4f4f5; padding: .35em .5em; print-color-adjust: exact; }
.run { break-inside: avoid; }
nav { margin: 1em 0; }
:target { background: #fef9c3; }
@media print { nav { display: none; } a { text-decoration: none; } .provisions { font-size: 8.5pt; } :target { background: none; } }
@media screen and (max-width: 40rem) { dl { grid-template-columns: 1fr; } .totals { font-size: .85em; } .totals thead th + th { writing-mode: vertical-rl; text-align: left; } thead th:first-child { width: 38%; } .provisions thead { display: none; } .provisions :is(tr, th, td) { display: block; border: 0; } .provisions tr { border-bottom: 1px solid #d4d4d8; } }
`;

const FORCES = { SHALL: "Requirements", SHOULD: "Recommendations", MAY: "Permissions", ALL: "All" } as const;
const AGAINST: readonly RowStatus[] = ["VIOLATED", "EVIDENCE_CONFLICT", "DEVIATED"];

const MEANINGS: Record<RowStatus | Strength, string> = {
  SATISFIED: "The evidence on this source shows that it is met. Its strength says what that rests on.",
  VIOLATED: "The evidence on this source shows that it is not met.",
  EVIDENCE_CONFLICT: "One piece of evidence says that it is met, and another that it is not.",
  AMBIGUOUS: "The standard's words can be read in more than one way.",
  NOT_DEMONSTRATED: "It applies, and the evidence does not decide it.",
  DEVIATED: "It applies, and the project says that it is not met.",
  STALE: "It was judged only on other source, settings or dependencies. That counts for nothing here.",
  NOT_JUDGED: "It applies, and no run has judged it.",
  UNDECLARED: "The project has not said whether it applies, and binds nothing to it.",
  NOT_APPLICABLE: "The project says that it does not apply, and why. Onus does not check the reason.",
  CHALLENGED: "Its tests pass, and they fail on each edit that was written to break it.",
  TESTED: "Its tests pass, and they fail when the code does nothing.",
  READ: "Onus read the value in the source.",
  UNCONTROLLED: "Its tests pass, and were never tried on broken code.",
};

function totalsTable({ totals, strengths }: StatementPart): Markup {
  const forces = Object.keys(FORCES) as (keyof typeof FORCES)[];
  const cells = (counts: typeof totals, key: string): Markup[] =>
    forces.map((force) => markup`<td>${counts[force][key] ?? 0}</td>`);
  const within = strengthSchema.options
    .filter((strength) => strengths.ALL[strength])
    .map((each) => markup`<tr class="within"><th scope="row">${inWords(each)}</th>${cells(strengths, each)}</tr>`);
  const rows = ROW_STATUSES.filter((each) => totals.ALL[each] || each === "SATISFIED" || each === "VIOLATED").map(
    (each) =>
      markup`<tr><th scope="row">${statusInHtml(each)}</th>${cells(totals, each)}</tr>${each === "SATISFIED" && within}`,
  );
  return markup`<table class="totals"><thead><tr><th>Status</th>${forces.map((force) => markup`<th>${FORCES[force]}</th>`)}</tr></thead>
<tbody>${rows}</tbody><tfoot><tr><th scope="row">Total</th>${cells(totals, "total")}</tr></tfoot></table>`;
}

function findingOf({ status, deviation, grounds }: StatementRow): string {
  if (status === "DEVIATED" && deviation) return ` (${deviationLimits(deviation)}): ${deviation.reason}`;
  return `: ${grounds.join("\n")}`;
}

function summaryOf(part: StatementPart, place: number): Markup {
  const against = AGAINST.flatMap((status) =>
    part.rows.flatMap((row, at) =>
      row.status === status
        ? markup`<tr><th scope="row"><a href="#${anchorOf(place, at)}">${labelInHtml(row)}</a><small>${forceOf(row)}</small></th><td class="text">${statusInHtml(status)}${findingOf(row)}</td></tr>`
        : [],
    ),
  );
  const name = standardName(part);
  return markup`<h2>${name}${part.title !== "" && `: ${part.title}`}</h2>
${verdictInHtml(part)}${totalsTable(part)}
${part.notes.length > 0 && markup`<h3>Notes</h3><ul>${part.notes.map((note) => markup`<li>${note}</li>`)}</ul>`}
${against.length > 0 && markup`<h3>Violations, conflicts and deviations</h3><table><thead><tr><th>Provision</th><th>Finding</th></tr></thead><tbody>${against}</tbody></table>`}`;
}

function runInHtml(run: StatementRun, at: number): Markup {
  const hasStance = run.remarks.some(({ kind }) => kind !== "reviewer.noted");
  return markup`<div class="run" id="run-${at + 1}"><h3>Run ${at + 1}: ${run.request}</h3><dl>
<dt>Ended</dt><dd>${minuteOf(run.at)}; started by ${run.actor}</dd>
<dt>Its verdict</dt><dd>${run.verdict ?? "None"}, on the provisions that it judged</dd>
<dt>Trail</dt><dd><code>${trailFileOf(run.id)}</code>, ${plural(run.events, "event")}. ${blankedNote(run.blankedDiffs) ?? ""}</dd>
<dt>Last event</dt><dd><code>${run.head}</code></dd>
<dt>Sealed by</dt><dd><code>${run.keyId}</code></dd>
<dt>Reviewers</dt><dd>${!hasStance && markup`<p>Nobody has signed it off or objected.</p>`}${run.remarks.map(remarkInHtml)}</dd></dl></div>`;
}

function termsIn({ standards }: Statement): Markup[] {
  return [...ROW_STATUSES, ...strengthSchema.options]
    .filter((term) => standards.some(({ totals, strengths }) => totals.ALL[term] ?? strengths.ALL[term]))
    .map((term) => markup`<dt>${inWords(term)}</dt><dd>${MEANINGS[term]}</dd>`);
}

/** One page that needs no other file, script or network. */
export function pageOf(statement: Statement, isBlanked: boolean): string {
  const { project, at, actor, version, keyId, source, standards, leftOut, runs } = statement;
  const title = `Conformance statement of ${project}`;
  const licence = licenceWarning(statement);
  const isClean = source.uncommitted.length === 0;
  const body = markup`<h1>${title}</h1>
<small>Made by ${actor} with Onus ${version}, ${minuteOf(at)}</small>
<dl>
<dt>Covers</dt><dd>${standards.map(standardName).join(", ")}${leftOut.length > 0 && `. The project also binds ${leftOut.join(", ")}, which this leaves out.`}</dd>
<dt>Commit</dt><dd><code>${source.commit ?? "None"}</code></dd>
<dt>Changes</dt><dd>${isClean ? "None that are uncommitted" : markup`<strong class="UNDECIDED">${uncommittedClause(source)}</strong>: ${listSome(source.uncommitted, 10)}`}</dd>
<dt>Git tree</dt><dd><code>${source.tree}</code></dd>
<dt>Signed by</dt><dd><code>${keyId}</code></dd>
${licence !== null && markup`<dt>Licence</dt><dd>${licence}</dd>`}
${isBlanked && markup`<dt>Secrets</dt><dd>They are blanked, as ${REDACTED}.</dd>`}
</dl>
<nav aria-label="Contents"><a href="#runs">Runs and reviews</a> · <a href="#terms">How to read and check this</a>${standards.map((part, place) => markup` · <a href="#part-${place + 1}">Provisions of ${standardName(part)}</a>`)}</nav>
${standards.map(summaryOf)}
<h2 id="runs">Runs and reviews</h2>
${runs.length > 0 ? runs.map(runInHtml) : markup`<p>No run has judged this source with these settings and dependencies.</p>`}
<div class="run"><h2 id="terms">How to read and check this</h2>
<dl>${termsIn(statement)}</dl>
<p>This page came in a zip, with the same as data in <code>${DATA_FILE}</code>, each run's trail, and a signed list of them all. The key in the zip proves nothing by itself, so get the signer's by another route, and run:</p>
<pre>onus audit verify STATEMENT.zip --key SIGNER.pub</pre></div>
${standards.map((part, place) => markup`<h2 id="part-${place + 1}">Provisions of ${standardName(part)}</h2>${provisionsInHtml(part, place, runs)}`)}`;
  // Each printed sheet says what it belongs to. A tree's id is hexadecimal, so it cannot end the string.
  const footer = `@page { @bottom-left { content: "Conformance statement, git tree ${source.tree.slice(0, 12)}, ${minuteOf(at)}"; font: 8pt system-ui, sans-serif; } }`;
  return htmlPage(title, body, `${STYLE}${footer}\n`);
}
