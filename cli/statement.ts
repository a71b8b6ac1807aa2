import { z } from "zod";
import { packStatement } from "@/server/audit/reports/statement/pack";
import { briefOf, licenceWarning, statementLines } from "@/server/audit/reports/statement/words";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { writeUserFile } from "@/server/platform/write-file";
import { ownProject } from "@/server/projects/projects";
import { inform, print } from "./output";

const optionsSchema = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  standard: z.string().optional(),
  out: z.string(),
});

export async function statementCommand(given: unknown): Promise<void> {
  const [{ json, project, standard: standardId, out }, actor] = [optionsSchema.parse(given), localActor()];
  if (!/\.zip$/i.test(out)) throw new InputError(`A statement is a zip, so end the name ${out} in .zip.`);
  const { id: projectId } = await ownProject(project, actor);
  const { statement, zip } = await packStatement({ projectId, standardId, actor });
  await writeUserFile(out, [zip]);
  const warning = licenceWarning(statement);
  if (warning) inform(`note: ${warning}`);
  print({ json }, { file: out, statement: briefOf(statement) }, () =>
    [`Wrote the conformance statement of ${statement.project} to ${out}.`, ...statementLines(statement)].join("\n"),
  );
}
