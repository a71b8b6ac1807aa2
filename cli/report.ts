import { z } from "zod";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";
import { formatNamed, formatOfFile, renderReport } from "@/server/audit/reports/render";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { writeUserFile } from "@/server/platform/write-file";
import { ownProject } from "@/server/projects/projects";
import { runDetail, type RunDetail } from "@/server/runs/read-runs";
import { print } from "./output";

const reportOptions = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  matrix: z.boolean().default(false),
  standard: z.string().optional(),
  format: z.string().optional(),
  out: z.string(),
});

/** All say the same, although the first that is written into the checkout changes its source. */
export async function writeRunReports(
  run: RunDetail,
  paths: string[],
  complain: (error: unknown) => void,
): Promise<void> {
  const report = await reportOfRun(run);
  for (const path of paths) await writeUserFile(path, [await renderReport(report, formatOfFile(path))]).catch(complain);
}

export async function reportCommand(runId: string | undefined, given: unknown): Promise<void> {
  const options = reportOptions.parse(given);
  const { matrix, project, standard, out } = options;
  if (matrix === (runId !== undefined)) throw new InputError("Give either a run's id or --matrix.");
  const format = options.format === undefined ? formatOfFile(out) : formatNamed(options.format);
  const report = await (runId === undefined
    ? reportOfMatrix((await ownProject(project, localActor())).id, standard)
    : reportOfRun(await runDetail(runId)));
  await writeUserFile(out, [await renderReport(report, format)]);
  const { verdict, scope } = report;
  print(options, { file: out, format: format.title, verdict, scope }, () => `Wrote ${out}: ${verdict}.`);
}
