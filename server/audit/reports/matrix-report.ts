import { dossiersOf } from "@/server/engine/verdict/weigh";
import { plural } from "@/server/platform/words";
import { deviationLimits } from "@/server/projects/matrix/expiry";
import {
  ROW_STATUSES,
  type Counts,
  type Matrix,
  type MatrixRow,
  type RowStatus,
} from "@/server/projects/matrix/matrix";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { runDetail } from "@/server/runs/read-runs";
import { evidenceCells, provisionCells } from "./cells";
import { objectionsTo } from "./objections";
import { inWords, strengthTotals, type Report, type Result, type Row } from "./report";

const RESULTS: Partial<Record<RowStatus, Result>> = {
  SATISFIED: "PASSED",
  VIOLATED: "FAILED",
  NOT_APPLICABLE: "EXCLUDED",
};

export const resultOfRow = (status: RowStatus): Result => RESULTS[status] ?? "UNDECIDED";

function countsInWords(counts: Counts): string {
  const told = ROW_STATUSES.filter((standing) => counts[standing] > 0 || standing === "UNDECLARED");
  return `${counts.total}: ${told.map((standing) => `${counts[standing]} ${inWords(standing).toLowerCase()}`).join(", ")}`;
}

function groundsOf({ standing, current, reason, deviation }: MatrixRow): string[] {
  if (standing === "DEVIATED" && deviation)
    return [`the project records a deviation (${deviationLimits(deviation.entry)}): ${deviation.entry.reason}`];
  if (standing === "UNDECLARED" || standing === "NOT_APPLICABLE") return [reason];
  if (standing === "STALE") return ["it was last judged on other source, settings or dependencies"];
  return current?.grounds ?? [];
}

async function rowsOf({ standard, rows }: Matrix): Promise<Row[]> {
  const dossiers = new Map<string | undefined, ReturnType<typeof dossiersOf>>();
  for (const id of new Set(rows.flatMap(({ current }) => current?.runId ?? []))) {
    const final = (await runDetail(id)).record.epochs.at(-1);
    if (final) dossiers.set(id, dossiersOf(final));
  }
  return rows.map((row) => {
    const provision = { ...row, standard };
    return {
      ...provisionCells(provision),
      ...evidenceCells(dossiers.get(row.current?.runId)?.(provision)),
      applicability: inWords(row.applicability),
      status: inWords(row.standing),
      strength: inWords(row.strength ?? ""),
      result: resultOfRow(row.standing),
      grounds: groundsOf(row),
      nextStep: row.current?.nextStep?.text ?? "",
    };
  });
}

function resultOf({ totals: { SHALL }, strayKeywords, problems }: Matrix): Report["result"] {
  if (SHALL.VIOLATED > 0) return "FAILED";
  const allSatisfied = SHALL.SATISFIED > 0 && SHALL.SATISFIED + SHALL.NOT_APPLICABLE === SHALL.total;
  return allSatisfied && strayKeywords === 0 && problems.length === 0 ? "PASSED" : "UNDECIDED";
}

export async function reportOfMatrix(projectId: string, standardId?: string, actor?: string): Promise<Report> {
  return reportOn(await matrixOf(projectId, standardId, actor));
}

/** Its rows are the matrix's, in their order. */
export async function reportOn(matrix: Matrix): Promise<Report> {
  const { project, standard, totals, fingerprint, strayKeywords, problems } = matrix;
  const [name, { SHALL }] = [`${standard.id} ${standard.revision}`, totals];
  const undecided = SHALL.total - SHALL.SATISFIED - SHALL.VIOLATED - SHALL.DEVIATED - SHALL.NOT_APPLICABLE;
  const deviated = SHALL.DEVIATED > 0 ? `${SHALL.DEVIATED} deviated, ` : "";
  const objections = await objectionsTo(new Set(matrix.rows.flatMap(({ current }) => current?.runId ?? [])));
  const rows = await rowsOf(matrix);
  return {
    name: `onus-${project.name}-${name}`,
    title: `Compliance matrix of ${project.name} against ${name}`,
    at: new Date().toISOString(),
    verdict: `${SHALL.SATISFIED} of ${plural(SHALL.total, "requirement")} satisfied, ${SHALL.VIOLATED} violated, ${deviated}${undecided} undecided, ${SHALL.NOT_APPLICABLE} not applicable`,
    result: resultOf(matrix),
    scope: [
      ...objections.cautions,
      `Covers the ${plural(totals.ALL.total, "normative provision")} of ${name}, with ${totals.ALL.UNDECLARED} undeclared:`,
      "nothing is shown of those. Only findings on the present source, settings and dependencies count.",
    ].join(" "),
    facts: [
      { name: "Requirements", value: countsInWords(SHALL) },
      ...(SHALL.SATISFIED > 0 ? [{ name: "Strength", value: strengthTotals(rows) }] : []),
      { name: "Recommendations", value: countsInWords(totals.SHOULD) },
      { name: "Permissions", value: countsInWords(totals.MAY) },
      { name: "Source", value: `git tree ${fingerprint}` },
    ],
    notes: [
      ...objections.notes,
      ...(strayKeywords > 0
        ? [`the standard has ${plural(strayKeywords, "normative keyword")} in no provision, and so in no row.`]
        : []),
      ...problems,
    ],
    rows,
  };
}
