import { SourceSnapshot, type SnapshotOptions } from "@/server/workspace/source-snapshot";
import { Subfolder } from "@/server/workspace/subfolder";
import type { ProjectConfig } from "./config/config";
import type { Project } from "./project";

/** Of the project's whole repository, with the dependencies and the sandbox that `config` asks for. */
export function snapshotOf(
  project: Pick<Project, "repository" | "folder">,
  config: ProjectConfig,
  job: Pick<SnapshotOptions, "folder" | "signal">,
): Promise<SourceSnapshot> {
  return SourceSnapshot.take({
    projectRoot: project.repository,
    subfolder: Subfolder.of(project),
    ignoredDependencies: config.ignored_dependencies,
    sandbox: config.sandbox,
    ...job,
  });
}
