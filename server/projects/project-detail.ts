import {
  planCommands,
  probeCommands,
  type Commands,
  type PlannedCommand,
} from "@/server/engine/evidence/probe-commands";
import { InputError } from "@/server/platform/errors";
import { branchesOf, repositoryRoot } from "@/server/platform/git/repository";
import { correctionsState, type CorrectionsState } from "@/server/standards/corrections/store/in-project";
import { sourceFiles } from "@/server/workspace/list-source";
import { summaryOf, type AnnotationSummary } from "./annotations/summary";
import type { Binding, BindingProblem } from "./config/bindings";
import { citationsOf, loadProject, type LoadedProject } from "./load-project";
import type { Project } from "./project";
import { assertListed, findProject } from "./projects";

export interface ProjectSettings extends Pick<LoadedProject, "config" | "version" | "unavailable" | "cautions"> {
  bindings: Binding[];
  problems: BindingProblem[];
  annotations: AnnotationSummary;
  corrections: CorrectionsState[];
  /** What a run would use. */
  commands: PlannedCommand[];
  /** What would run if the project declared no commands. */
  probed: Commands;
  branches: string[];
}

/** `fault` says why there are no settings: it was removed, the folder has gone, or `onus.json` is invalid. */
export type ProjectDetail = Project & ({ settings: ProjectSettings; fault: null } | { settings: null; fault: string });

export async function projectDetail(id: string, actor: string): Promise<ProjectDetail> {
  const project = await findProject(id);
  try {
    await assertListed(project);
    const root = await repositoryRoot(project.repository);
    const [loaded, files, branches] = await Promise.all([
      loadProject(project, actor),
      sourceFiles(project.folder),
      branchesOf(root),
    ]);
    const { config, version, unavailable, bindings, cautions, standards, correctionsFile } = loaded;
    const settings = {
      config,
      version,
      unavailable,
      bindings: bindings.all,
      problems: bindings.problems.filter(({ annotation }) => !annotation),
      annotations: summaryOf(await citationsOf(loaded), loaded),
      cautions,
      corrections: await Promise.all(standards.map((standard) => correctionsState(correctionsFile, standard))),
      commands: planCommands(config, project.folder, files),
      probed: probeCommands(project.folder, files),
      branches,
    };
    return { ...project, settings, fault: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...project, settings: null, fault: error.message };
  }
}
