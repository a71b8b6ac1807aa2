import type { Order, RunEvent } from "@/server/audit/events";
import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { RULES_VERSION } from "@/server/engine/verdict/rules";
import type { PassContext } from "@/server/platform/model/conversation";
import type { Pass } from "@/server/platform/model/records";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { unsavedCorrections } from "@/server/standards/corrections/store/in-project";
import { standardSummary } from "@/server/standards/store/standards";
import { loadProjectAt } from "../gate/base-project";
import { withAcceptedSettings } from "../gate/proposed-settings";
import { accessModel } from "../model-access";
import type { RunLog } from "../run-log";
import type { Understanding } from "../understand";

/** The run's model, as each pass gets it. */
type RunModel = (pass: Pass) => PassContext;

/** Null for a run that uses none. */
async function openModel(
  log: RunLog,
  order: Order,
  project: LoadedProject,
  understanding: Understanding,
): Promise<RunModel | null> {
  const access = await accessModel(order, project, understanding);
  if (!access) return null;
  const { settings, consents } = access;
  await log.record([{ kind: "model.chosen", model: settings.identity, consents }]);
  return (pass) => ({
    settings,
    signal: log.signal,
    listener: {
      toolUsed: (use) => log.record([{ kind: "tool.used", pass, use }]),
      replyRefused: (fault, text) => log.record([{ kind: "reply.refused", pass, fault, text }]),
      modelUsed: (usage) => log.recordEvenIfStopped([{ kind: "model.used", pass, usage }]),
    },
  });
}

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
async function readProject({ log, order, project: given }: Job): Promise<LoadedProject> {
  const project = await withAcceptedSettings(await loadProjectAt(given, PIPELINE_ACTOR, order), order);
  const standards = await Promise.all(project.standards.map(standardSummary));
  await log.record([
    { kind: "project.read", configDigest: project.digest, standards, rules: RULES_VERSION },
    ...correctionEvents(project),
    ...project.bindings.all.map((binding) => ({ kind: "binding.loaded" as const, binding })),
    ...project.bindings.problems.map((problem) => ({ kind: "binding.refused" as const, problem })),
  ]);
  return project;
}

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

/** Reads the project's rules, from the order's base if it has one, and what the order asks of them. */
export async function beginRun(job: Job, understand: (project: LoadedProject) => Understanding): Promise<Run> {
  const { log, order } = job;
  await log.stage("PREPASS");
  const project = await readProject(job);
  const understanding = understand(project);
  await log.record([{ kind: "request.classified", ...understanding.classification }]);
  return { ...job, ...understanding, project, model: await openModel(log, order, project, understanding) };
}
