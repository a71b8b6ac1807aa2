import type { Order } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import type { RunLog } from "../run-log";
import type { Understanding } from "../understand";
import { openModel, type RunModel } from "./model";
import { readProject } from "./read-project";

export interface Job {
  log: RunLog;
  order: Order;
  project: Project;
  /** Where the private copies go. */
  folder: string;
}

/** What every stage after the first works with. */
export interface Run extends Job, Understanding {
  project: LoadedProject;
  model: RunModel | null;
}

/** Reads the project's rules, from `base` if there is one, and what the order asks of them. */
export async function beginRun(
  job: Job,
  understand: (project: LoadedProject) => Understanding,
  base?: BaseRef,
): Promise<Run> {
  const { log, order } = job;
  await log.stage("PREPASS");
  const project = await readProject(log, job.project, base);
  const understanding = understand(project);
  await log.record([{ kind: "request.classified", ...understanding.classification }]);
  return { ...job, ...understanding, project, model: await openModel(log, order, project, understanding) };
}
