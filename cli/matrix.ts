import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { groupBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import { repositoryRoot } from "@/server/platform/git/repository";
import { listSome, plural } from "@/server/platform/words";
import { listProblems } from "@/server/projects/annotations/problems";
import { citationsOf, loadProjectToJudge } from "@/server/projects/load-project";
import { ROW_STATUSES, type MatrixRow } from "@/server/projects/matrix/matrix";
import { boundStandard, matrixIn } from "@/server/projects/matrix/matrix-of";
import { ownProject } from "@/server/projects/projects";
import { withState } from "@/server/runs/freshness";
import { inform, print } from "./output";

const matrixOptions = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  standard: z.string().optional(),
  subject: z.string().optional(),
});

interface Row extends Pick<
  MatrixRow,
  "label" | "instanceId" | "section" | "modality" | "text" | "strength" | "subjects" | "citations"
> {
  standard: string;
  context: string;
  status: MatrixRow["standing"];
}

/** A comma parts several subjects, of which a provision needs one. */
function aboutSubjects(rows: readonly Row[], typed: string): Row[] {
  const wanted = typed
    .toLowerCase()
    .split(",")
    .map((each) => each.trim());
  const known = groupBy(
    rows.flatMap(({ subjects }) => subjects),
    (subject) => subject,
  );
  const stranger = wanted.find((each) => !known.has(each));
  if (stranger === undefined) return rows.filter(({ subjects }) => subjects.some((each) => wanted.includes(each)));
  const commonest = [...known].sort(([, a], [, b]) => b.length - a.length).map(([subject]) => subject);
  const offer = commonest.length > 0 ? ` The subjects are ${listSome(commonest, 8)}.` : "";
  throw new InputError(`No provision is about "${stranger}".${offer}`, "NOT_FOUND");
}

const spoken = (word: string): string => word.replaceAll("_", " ");

/** The first place of each type. */
function placesOf({ citations }: Row): string {
  const types = [...groupBy(citations, ({ type }) => type)];
  return types
    .map(
      ([type, some]) =>
        `${type} ${listSome(
          some.map(({ file, line }) => `${file}:${line}`),
          1,
        )}`,
    )
    .join("; ");
}

function tableOf(standard: string, rows: readonly Row[]): string {
  const cells = [
    ["Provision", "Force", "Status", "Strength", "Cited by"],
    ...rows.map((row) => [row.label, row.modality, spoken(row.status), row.strength ?? "", placesOf(row)]),
  ];
  const widths = [0, 1, 2, 3].map((at) => cells.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0));
  const byStatus = groupBy(rows, ({ status }) => status);
  const totals = ROW_STATUSES.flatMap((status) =>
    byStatus.has(status) ? `${byStatus.get(status)?.length} ${spoken(status).toLowerCase()}` : [],
  );
  const cited = rows.filter(({ citations }) => citations.length > 0).length;
  return [
    ...cells.map((line) =>
      line
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd(),
    ),
    "",
    `${standard}, ${plural(rows.length, "provision")}: ${totals.join(", ")}.${cited > 0 ? ` The source cites ${cited}.` : ""}`,
  ].join("\n");
}

export async function matrixCommand(given: unknown): Promise<void> {
  const [options, actor] = [matrixOptions.parse(given), localActor()];
  const project = await ownProject(options.project, actor);
  await repositoryRoot(project.repository, Infinity);
  const loaded = await loadProjectToJudge(project, actor);
  const isChosen = options.standard !== undefined || loaded.standards.length === 0;
  const standards = isChosen ? [boundStandard(loaded, options.standard)] : loaded.standards;
  const [checkout, citations] = await Promise.all([withState(loaded), citationsOf(loaded)]);

  let rows: Row[] = [];
  for (const standard of standards)
    for (const row of (await matrixIn(project, checkout, standard, citations)).rows) {
      const { label, instanceId, section, modality, text, context = "", standing: status, strength, subjects } = row;
      rows.push({
        standard: standard.id,
        label,
        instanceId,
        section,
        modality,
        text,
        context,
        status,
        strength,
        subjects,
        citations: row.citations,
      });
    }
  if (options.subject !== undefined) rows = aboutSubjects(rows, options.subject);

  const ofEntries = loaded.bindings.omissions.filter(({ annotation }) => !annotation);
  for (const { message } of [...ofEntries, ...listProblems(citations, loaded.bindings)]) inform(`warning: ${message}`);
  const unbound = citations.unbound.map(({ document, annotations }) => `${document} (${annotations})`);
  if (unbound.length > 0) inform(`note: annotations also cite what the project does not bind: ${listSome(unbound)}.`);
  print(options, rows, () =>
    [...groupBy(rows, ({ standard }) => standard)].map(([standard, some]) => tableOf(standard, some)).join("\n\n"),
  );
}
