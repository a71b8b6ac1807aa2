import { z } from "zod";
import {
  counterexampleResultSchema,
  editSchema,
  type CounterexampleResult,
} from "@/server/engine/evidence/trials/results";
import { tryDraft } from "@/server/engine/evidence/trials/try-draft";
import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { sourceSchema } from "@/server/platform/git/remote-commit";
import { sourceOf } from "@/server/platform/git/repository";
import type { JobKind, JobStatus } from "@/server/platform/jobs/job";
import { addJobOnce, awaitJob, cancelJob, fileOfJob, findJob } from "@/server/platform/jobs/queue";
import { refTo, type ProvisionRef } from "@/server/standards/provision-ref";
import { checkOutForJob } from "../job-checkout";
import { loadProject, loadProjectToJudge, type LoadedProject } from "../load-project";
import { findProject, getProject, openRepository } from "../projects";
import { snapshotOf } from "../snapshot";
import { assertEditable } from "./read-source";

/** A counterexample that need not be stored. `standard` is an id. */
export const draftSchema = z.object({
  projectId: z.string(),
  standard: z.string(),
  instanceId: z.string(),
  edit: editSchema,
});
export type Draft = z.infer<typeof draftSchema>;

const inputSchema = draftSchema.extend({ actor: z.string(), source: sourceSchema.optional() });

function provisionOf({ standards }: LoadedProject, { standard: id, instanceId }: Draft): ProvisionRef {
  const standard = standards.find((each) => each.id === id);
  if (!standard) throw new InputError(`The project binds no standard ${id}.`, "NOT_FOUND");
  const provision = standard.provision(instanceId);
  if (!provision?.modality) throw new InputError(`${standard.name} has no normative ${instanceId}.`, "NOT_FOUND");
  return refTo(standard, provision);
}

/** Tries a draft in private copies. What it finds is for its author to see, and is never evidence. */
export const trialJob: JobKind<CounterexampleResult> = {
  name: "trial",
  remedy: "Try the counterexample again.",
  async work({ input, folder, signal, report }) {
    const { actor, source, ...draft } = inputSchema.parse(input);
    report({ step: "Copying the source" });
    const checkout = await checkOutForJob(await findProject(draft.projectId), source, folder);
    const project = await loadProjectToJudge(checkout, actor);
    const [{ config, bindings }, provision] = [project, provisionOf(project, draft)];
    const snapshot = await snapshotOf(project, config, { folder, signal });
    const { edit } = draft;
    const result = await tryDraft({ snapshot, config, bindings, provision, edit, report: (step) => report({ step }) });
    signal.throwIfAborted();
    return result;
  },
  // As the job's file, the result is forgotten with the job.
  async onEnd(transaction, { id }, { result }) {
    if (!result) return;
    const content = new TextEncoder().encode(JSON.stringify(result));
    await transaction.jobFile.create({ data: { jobId: id, offset: 0, content }, select: { offset: true } });
  },
};

/** So that the id of a trial can name no job of another kind. */
const keyOf = (id: string): string => `${trialJob.name} ${id}`;

/** Queues a trial, or joins the one of the same draft that is under way, and returns at once. */
export async function startTrial(draft: Draft, actor: string): Promise<{ id: string }> {
  const project = await getProject(draft.projectId);
  await openRepository(project);
  await assertEditable(project, draft.edit.file);
  provisionOf(await loadProject(project, actor), draft);
  const id = digestOf([draft, actor]);
  const input = { ...draft, actor, source: (await sourceOf(project.repository)) ?? undefined };
  await addJobOnce(keyOf(id), { kind: trialJob.name, projectId: project.id, input });
  return { id };
}

export interface Trial extends Pick<JobStatus, "state" | "step" | "error"> {
  /** Set once it has finished. */
  result: CounterexampleResult | null;
}

export async function readTrial(id: string): Promise<Trial> {
  const job = await findJob({ key: keyOf(id) });
  if (!job) throw new InputError(`There is no such trial. ${trialJob.remedy}`, "NOT_FOUND");
  const { state, step, error } = job;
  if (state !== "FINISHED") return { state, step, error, result: null };
  return { state, result: counterexampleResultSchema.parse(JSON.parse((await fileOfJob(job.id)).toString())) };
}

/** Returns once the trial has ended. */
export async function cancelTrial(id: string): Promise<void> {
  const job = await findJob({ key: keyOf(id) });
  if (job && (await cancelJob(trialJob, job.id))) await awaitJob({ id: job.id });
}
