import type { RunEvent } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { RULES_VERSION } from "@/server/engine/verdict/rules";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { unsavedCorrections } from "@/server/standards/corrections/store/in-project";
import { standardSummary } from "@/server/standards/store/standards";
import { loadProjectAt } from "../gate/base-project";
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
