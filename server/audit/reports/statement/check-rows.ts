import { isDeepStrictEqual } from "node:util";
import { REDACTED } from "@/server/platform/secrets";
import { spelledOut } from "@/server/platform/words";
import type { RowStatus } from "@/server/projects/matrix/matrix";
import { strengthsOf, totalsOf } from "@/server/projects/matrix/totals";
import { refKey, refTo, standardName } from "@/server/standards/provision-ref";
import type { Trail } from "./read-trail";
import type { Statement, StatementPart, StatementRow } from "./statement";

/** These are the project's own word, and no run's finding. */
const DECLARED: readonly RowStatus[] = ["DEVIATED", "NOT_APPLICABLE", "UNDECLARED"];
const UNJUDGED: readonly RowStatus[] = ["STALE", "NOT_JUDGED"];

/** A statement spells out control characters, and may blank a secret that was not known when the trail was written. */
function says(stated: unknown, recorded: unknown): boolean {
  if (typeof stated === "string" && typeof recorded === "string")
    return stated === spelledOut(recorded) || stated.includes(REDACTED);
  if (!(stated instanceof Object && recorded instanceof Object)) return stated === recorded;
  const [ours, theirs] = [Object.entries(stated), new Map(Object.entries(recorded))];
  return ours.length === theirs.size && ours.every(([key, value]) => says(value, theirs.get(key)));
}

function faultOfRow(part: StatementPart, row: StatementRow, trails: ReadonlyMap<string, Trail>): string | null {
  const { status, strength, runId, grounds, text, modality } = row;
  if (strength !== null && status !== "SATISFIED") return "has a strength, though it is not satisfied";
  const key = refKey(refTo(part, row));
  // A row may be stale though a trail here judged it, since a later run under other settings has the last word.
  if (runId === null)
    return [...DECLARED, ...UNJUDGED].includes(status) ? null : `is stated as ${status}, and names no run`;
  const trail = trails.get(runId);
  const found = trail?.findings.get(key);
  if (!trail || found?.standard.revision !== part.revision) return `has no finding in a valid trail of run ${runId}`;
  if (!says(text, trail.texts.get(key) ?? text) || found.required !== (modality === "SHALL"))
    return `has other words or another force than run ${runId} judged`;
  const isAgainst = found.status === "VIOLATED" || found.status === "EVIDENCE_CONFLICT";
  if (DECLARED.includes(status) && !(status === "UNDECLARED" && isAgainst)) return null;
  const wordsOf = (...words: (string | null | undefined)[]): string => words.filter(Boolean).join(", ");
  const [stated, recorded] = [
    wordsOf(status, strength),
    wordsOf(found.status, found.status === "SATISFIED" ? found.strength : null),
  ];
  if (stated !== recorded) return `is stated as ${stated}, but run ${runId} found ${recorded}`;
  return says(grounds, found.grounds) ? null : `gives other evidence than run ${runId} recorded`;
}

function* faultsOfPart(part: StatementPart, trails: ReadonlyMap<string, Trail>): Generator<string> {
  const name = standardName(part);
  for (const row of part.rows) {
    const fault = faultOfRow(part, row, trails);
    if (fault) yield `${row.label} of ${name} ${fault}.`;
  }
  const listed = new Set(part.rows.map(({ instanceId }) => instanceId));
  if (listed.size < part.rows.length) yield `A provision of ${name} has more than one row.`;
  for (const { run, findings } of trails.values())
    for (const { standard, instanceId, label } of findings.values())
      if (standard.id === part.id && !listed.has(instanceId))
        yield `${label} of ${name} has no row, though run ${run.id} judged it.`;
  const rows = part.rows.map(({ modality, status, strength }) => ({ modality, standing: status, strength }));
  if (!isDeepStrictEqual([part.totals, part.strengths], [totalsOf(rows), strengthsOf(rows)]))
    yield `The totals of ${name} are not those of its rows.`;
}

/** Where a statement says something else than its trails do. `trails` are those that verified, by the id of their run. */
export function* faultsOfStatement(statement: Statement, trails: ReadonlyMap<string, Trail>): Generator<string> {
  const { source, runs, standards } = statement;
  for (const run of runs) {
    const trail = trails.get(run.id);
    if (!trail) continue;
    if (!says(run, trail.run)) yield `Run ${run.id} or its remarks are not stated as its trail has them.`;
    if (trail.tree !== source.tree || trail.configDigest !== source.configDigest)
      yield `Run ${run.id} judged other source or settings than the statement is of.`;
  }
  for (const part of standards) yield* faultsOfPart(part, trails);
}
