import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { configuredTarget } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { checkOutSource } from "@/server/platform/git/clones";
import type { Source } from "@/server/platform/git/remote-commit";
import { checkedOutAt, type Project } from "./project";

/** The project on the machine that took a job: its own folder, or a checkout of `source` in the job's `folder`. */
export async function checkOutForJob(project: Project, source: Source | undefined, folder: string): Promise<Project> {
  if (source) return checkedOutAt(project, await checkOutSource(source, folder));
  if (configuredTarget().kind === "postgres" && !existsSync(project.folder)) {
    throw new InputError(
      `The folder ${project.folder} does not exist on ${hostname()}, which took this job. For workers on other machines, add the project by its git URL.`,
    );
  }
  return project;
}
