import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { digestOf } from "@/server/base/digest";
import { loadProjectToJudge, type LoadedProject } from "@/server/catalog/load-project";
import { standardSummary } from "@/server/catalog/standards";
import type { RunLog } from "../run-log";

/** Declarations and bindings are read once, before the change, and from the user's checkout. */
export async function readProject(log: RunLog, root: string): Promise<LoadedProject> {
  const project = await loadProjectToJudge(root, PIPELINE_ACTOR);
  const standards = await Promise.all(project.standards.map(standardSummary));
  await log.record([
    { kind: "project.read", configDigest: digestOf(project.config), standards },
    ...project.bindings.all.map((binding) => ({ kind: "binding.loaded" as const, binding })),
    ...project.bindings.problems.map((problem) => ({ kind: "binding.refused" as const, problem })),
  ]);
  return project;
}
