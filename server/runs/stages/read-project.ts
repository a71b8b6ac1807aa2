import type { Project } from "@/server/catalog/project";
import type { BaseRef } from "@/server/audit/base-events";
import type { RunEvent } from "@/server/audit/events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import type { LoadedProject } from "@/server/catalog/load-project";
import { unsavedCorrections } from "@/server/catalog/project-corrections";
import { standardSummary } from "@/server/catalog/standards";
import { RULES_VERSION } from "@/server/verdict/rules";
import { loadProjectAt } from "../base/base-project";
import type { RunLog } from "../run-log";

function correctionEvents({ standards, correctionsFile }: LoadedProject): RunEvent[] {
  return standards.flatMap((each) => {
    const standard = { id: each.id, revision: each.revision };
    const unsaved = new Set(unsavedCorrections(correctionsFile, each));
    return [
      ...each.overlay.applied.map((correction): RunEvent => ({
        kind: "correction.applied",
        standard,
        correction,
        inFile: !unsaved.has(correction),
      })),
      ...each.overlay.misfits.map((misfit): RunEvent => ({ kind: "correction.refused", standard, ...misfit })),
    ];
  });
}

/** Declarations, bindings and corrections are read once, before the change, and from the user's checkout or a gate's base. */
export async function readProject(log: RunLog, given: Project, base?: BaseRef): Promise<LoadedProject> {
  const project = await loadProjectAt(given, PIPELINE_ACTOR, base);
  const standards = await Promise.all(project.standards.map(standardSummary));
  await log.record([
    { kind: "project.read", configDigest: project.digest, standards, rules: RULES_VERSION },
    ...correctionEvents(project),
    ...project.bindings.all.map((binding) => ({ kind: "binding.loaded" as const, binding })),
    ...project.bindings.problems.map((problem) => ({ kind: "binding.refused" as const, problem })),
  ]);
  return project;
}
