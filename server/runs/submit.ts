import { randomBytes } from "node:crypto";
import { TRAIL_FORMAT, type Order } from "@/server/audit/events";
import { appendEvents } from "@/server/audit/trail";
import { sha256 } from "@/server/base/digest";
import { InputError } from "@/server/base/errors";
import { loadProjectToJudge, type LoadedProject } from "@/server/catalog/load-project";
import { registerProject } from "@/server/catalog/projects";
import type { CoderChoice } from "@/server/coding/coder";
import { saveArtifact } from "@/server/db/artifacts";
import { transact } from "@/server/db/client";
import { standardById } from "@/server/packet/choose-standard";
import type { Classification } from "@/server/packet/classify";
import { assertPatchApplies } from "@/server/workspace/patch";
import { patchOfRef, repositoryRoot } from "@/server/workspace/repository";
import { understand } from "./understand";

export const MAX_REQUEST_CHARACTERS = 20_000;

export type Change =
  { kind: "none" } | { kind: "patch"; name: string; bytes: Uint8Array } | { kind: "ref"; ref: string };

export interface Submission {
  folder: string;
  actor: string;
  /** Set by a process that runs it itself, so that no worker takes it from the queue. */
  owner?: string;
}

export function checkedRequest(request: string): string {
  const text = request.trim();
  if (text === "") throw new InputError("The request is empty. Say what to change, and which provisions it must meet.");
  if (text.length > MAX_REQUEST_CHARACTERS)
    throw new InputError(`The request is longer than ${MAX_REQUEST_CHARACTERS} characters.`);
  return text;
}

async function prepareChange(root: string, change: Change): Promise<{ coder: CoderChoice; patch?: Uint8Array }> {
  switch (change.kind) {
    case "none":
      return { coder: change };
    case "patch":
      await assertPatchApplies(root, change.bytes);
      return { coder: { kind: "patch", name: change.name, digest: sha256(change.bytes) }, patch: change.bytes };
    case "ref": {
      const { commit, patch } = await patchOfRef(root, change.ref);
      if (patch.length > 0) await assertPatchApplies(root, patch);
      return { coder: { ...change, commit, digest: sha256(patch) }, patch };
    }
  }
}

function assertCanBeCarriedOut(classification: Classification, change: Change): void {
  const example = 'such as "Make the encoder comply with section 5.5"';
  if (classification.class === "GENERAL" || (classification.class === "NORMATIVE" && change.kind !== "none")) {
    throw new InputError(
      `Nothing would be judged: the request ${classification.reason}. Ask for a change, ${example}.`,
    );
  }
}

async function enqueue(
  { actor, owner }: Submission,
  { root }: LoadedProject,
  order: Order,
  patch?: Uint8Array,
): Promise<string> {
  const project = await registerProject(root, actor);
  const id = randomBytes(6).toString("hex");
  await transact(async (transaction) => {
    const claim = owner ? { state: "RUNNING", owner, heartbeatAt: new Date() } : { state: "QUEUED" };
    await transaction.run.create({
      data: { id, projectId: project.id, request: order.request, order: JSON.stringify(order), ...claim },
    });
    if (patch) await saveArtifact(transaction, patch);
    await appendEvents(transaction, id, actor, [
      { kind: "run.queued", format: TRAIL_FORMAT, runId: id, project, order },
    ]);
  });
  return id;
}

/** Whatever can be refused is refused here, before a run is stored. Returns the run's id. */
export async function submitRun(submission: Submission & { request: string; change: Change }): Promise<string> {
  const request = checkedRequest(submission.request);
  const root = await repositoryRoot(submission.folder);
  const { coder, patch } = await prepareChange(root, submission.change);
  const project = await loadProjectToJudge(root, submission.actor);
  const order = { request, coder, verify: null };
  assertCanBeCarriedOut(understand(order, project).classification, submission.change);
  return enqueue(submission, project, order, patch);
}

export async function submitVerify(
  submission: Submission & { standardId?: string; section?: string },
): Promise<string> {
  const project = await loadProjectToJudge(await repositoryRoot(submission.folder), submission.actor);
  const standard = standardById(submission.standardId, project.standards);
  const section = submission.section?.trim().replace(/^(§|section|appendix|annex)\s*/i, "") ?? null;
  const scope = section === null ? "every provision that the project declares or binds" : `section ${section}`;
  const order: Order = {
    request: `Verify the tree against ${standard.name}: ${scope}.`,
    coder: { kind: "none" },
    verify: { standardId: standard.id, section },
  };
  understand(order, project);
  return enqueue(submission, project, order);
}
