import { TRAIL_FORMAT, type Order } from "@/server/audit/events";
import type { Start } from "@/server/audit/start";
import { appendEvents, appendToSite } from "@/server/audit/trail";
import { namedAgent } from "@/server/coding/agents";
import { takesBrief, type BriefedCoder, type CoderChoice } from "@/server/coding/coder";
import type { Acceptance } from "@/server/engine/evidence/taint";
import { standardsById } from "@/server/engine/packet/choose-standard";
import { asksForChange, type Classification } from "@/server/engine/packet/classify";
import { saveArtifact } from "@/server/platform/db/artifacts";
import { transact } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { sourceOf } from "@/server/platform/git/repository";
import { addJob } from "@/server/platform/jobs/queue";
import { modelSettings } from "@/server/platform/model/settings";
import { secretRedactor } from "@/server/platform/secrets";
import { loadProjectToJudge } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { assertListed, openRepository, registerProject } from "@/server/projects/projects";
import { assertPatchApplies } from "@/server/workspace/patch/apply-patch";
import { patchOfRef } from "@/server/workspace/patch/ref-patch";
import { resolveBase } from "./gate/base-commit";
import { loadProjectAt } from "./gate/base-project";
import { hasOwnSettings, resolveCommit } from "./gate/commit-tree";
import { accessModel } from "./model-access";
import { planOf } from "./plan";
import { understandRequest, understandVerification } from "./understand";

export const MAX_REQUEST_CHARACTERS = 20_000;
const MAX_NAME_CHARACTERS = 200;

export interface Patch {
  kind: "patch";
  name: string;
  bytes: Uint8Array;
}
export type Change = { kind: "none" } | Patch | { kind: "ref"; ref: string } | BriefedCoder;

export interface Submission {
  project: Project;
  actor: string;
  /** Set by a process that runs it itself, so that no worker takes it from the queue. */
  owner?: string;
  /** Edits that a person accepted earlier, and those that they accept with this submission. */
  accepted?: Acceptance[];
  accepting?: Acceptance;
  start?: Start;
}

export function checkedRequest(request: string): string {
  const text = secretRedactor()(request.trim());
  if (text === "") throw new InputError("The request is empty. Say what to change, and which provisions it must meet.");
  if (text.includes("\0")) throw new InputError("The request holds a NUL character. Take it out.");
  if (text.length > MAX_REQUEST_CHARACTERS)
    throw new InputError(`The request is longer than ${MAX_REQUEST_CHARACTERS} characters.`);
  return text;
}

export async function checkCoder(coder: BriefedCoder): Promise<void> {
  if (coder.kind === "agent") await namedAgent(coder.name);
  if (coder.kind !== "command") return;
  if (coder.command.trim() === "") throw new InputError("The agent's command is empty.");
  if (secretRedactor()(coder.command) !== coder.command)
    throw new InputError("The agent's command holds a credential, and would be stored. Name the agent in config.json.");
}

/** "§5.2" and "Section 5.2" are 5.2. */
export function sectionNamed(given: string | undefined): string | null {
  return given?.trim().replace(/^(§|section|appendix|annex)\s*/i, "") ?? null;
}

async function prepareChange(root: string, change: Change): Promise<{ coder: CoderChoice; patch?: Uint8Array }> {
  switch (change.kind) {
    case "none":
      return { coder: change };
    case "core":
    case "agent":
    case "command":
      await checkCoder(change);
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

/** Which coder a request gets. With none chosen, that is the built-in one. */
function coderFor(
  { class: kind, reason }: Classification,
  chosen: CoderChoice | undefined,
  hasModel: boolean,
): CoderChoice {
  const isQuestion = kind === "NORMATIVE" || kind === "GENERAL";
  const change = chosen ?? { kind: "core" };
  if (kind === "NORMATIVE" && (change.kind === "none" || takesBrief(change))) return { kind: "none" };
  if (isQuestion && (!takesBrief(change) || (change.kind === "core" && !hasModel))) {
    throw new InputError(
      `Nothing would be judged: the request ${reason}. Ask for a change, such as "Make the encoder comply with section 5.5"` +
        `${kind === "GENERAL" ? ", or have a model or an agent answer it" : ""}.`,
    );
  }
  if (change.kind === "core" && !hasModel) {
    throw new InputError(
      "The built-in coder needs a model (ONUS_MODEL and ONUS_MODEL_URL). Otherwise say where the change comes from, " +
        "with one of --patch FILE, --ref REF, --agent CMD and --no-change.",
    );
  }
  return change;
}

export async function enqueue(
  { actor, owner, accepted = [], accepting, start, ...submission }: Submission,
  given: Order,
  patch?: Uint8Array,
): Promise<string> {
  const project = await registerProject(submission.project, actor);
  const acceptances = accepting ? [...accepted, accepting] : accepted;
  const source = await sourceOf(project.repository);
  const order: Order = {
    ...given,
    ...(acceptances.length > 0 && { accepted: acceptances }),
    ...(source && { source }),
    ...(start && { start }),
  };
  const plan = planOf(order);
  return transact(async (transaction) => {
    const id = await addJob(transaction, { kind: "run", projectId: project.id, owner });
    await transaction.run.create({
      data: {
        id,
        projectId: project.id,
        request: order.request,
        order: JSON.stringify(order),
        state: owner ? "RUNNING" : "QUEUED",
      },
    });
    await assertListed(project, transaction);
    if (plan.kind === "review")
      await transaction.review.create({ data: { runId: id, mission: plan.review.mission, wp: plan.review.wp } });
    if (patch) await saveArtifact(transaction, patch);
    await appendEvents(transaction, id, actor, [
      { kind: "run.queued", format: TRAIL_FORMAT, runId: id, project, order },
    ]);
    if (accepting)
      await appendToSite(transaction, actor, {
        kind: "edits.accepted",
        project,
        acceptance: accepting,
        judgedAgainIn: id,
      });
    return id;
  });
}

export interface RunRequest extends Submission {
  request: string;
  change?: Change;
  /** False keeps a configured model out of the run. */
  useModel?: boolean;
}

/** Whatever can be refused is refused here, before a run is stored. Returns the run's id. */
export async function submitRun({ change: chosen, useModel = true, ...submission }: RunRequest): Promise<string> {
  const request = checkedRequest(submission.request);
  await openRepository(submission.project);
  // Before the project is loaded, which stores its standards.
  const given = chosen && (await prepareChange(submission.project.repository, chosen));
  const project = await loadProjectAt(submission.project, submission.actor, { start: submission.start });
  const understanding = understandRequest(request, project);
  const hasModel = useModel && modelSettings() !== null;
  // A question or a complaint about the code is answered by a verdict on it.
  const wantsVerdict = understanding.classification.class === "MIXED" && !asksForChange(request, project.standards);
  const coder = coderFor(
    understanding.classification,
    given?.coder ?? (wantsVerdict ? { kind: "none" } : undefined),
    hasModel,
  );
  const model = hasModel && (understanding.inquiries.length > 0 || coder.kind === "core");
  const order = { request, coder, model, verify: null };
  await accessModel(order, project, understanding);
  return enqueue(submission, order, given?.patch);
}

export async function submitVerify(
  submission: Submission & { standardId?: string; section?: string; base?: string; at?: string; patch?: Patch },
): Promise<string> {
  await openRepository(submission.project);
  const base =
    submission.base === undefined ? undefined : await resolveBase(submission.project.repository, submission.base);
  const at = submission.at === undefined ? undefined : await resolveCommit(submission.project, submission.at);
  const project = await loadProjectAt(submission.project, submission.actor, { base, at, start: submission.start });
  const given = submission.patch && (await prepareChange(submission.project.repository, submission.patch));
  const section = sectionNamed(submission.section);
  const standardId = submission.standardId ?? null;
  const standards = understandVerification({ standardId, section }, project).inquiries.map(({ standard }) => standard);
  const scope = section === null ? "every provision that the project declares or binds" : `section ${section}`;
  const borrowed = at && !(await hasOwnSettings(project, at.commit)) && "the checkout, since the commit has none";
  const rules = base?.ref ?? borrowed;
  const order: Order = {
    request: `Verify ${at ? `commit ${at.commit.slice(0, 12)}` : "the tree"} against ${standards.map(({ name }) => name).join(" and ")}: ${scope}${rules ? `, by the rules of ${rules}` : ""}.`,
    coder: given?.coder ?? { kind: "none" },
    verify: { standardId: standards.length === 1 ? (standards[0]?.id ?? null) : null, section },
    ...(base && { base }),
    ...(at && { at }),
  };
  return enqueue(submission, order, given?.patch);
}

/** An empty `approvedBy` is no approval, which is what a CI job passes when nobody has given one. */
export async function submitGate(submission: Submission & { base: string; approvedBy?: string }): Promise<string> {
  const { project, actor } = submission;
  await openRepository(project);
  const base = await resolveBase(project.repository, submission.base);
  const approvedBy = submission.approvedBy?.replace(/\s+/g, " ").trim() || null;
  if (approvedBy && approvedBy.length > MAX_NAME_CHARACTERS)
    throw new InputError(`--approved-by is longer than ${MAX_NAME_CHARACTERS} characters.`);
  const order: Order = {
    request: `Gate the tree against ${base.ref}.`,
    coder: { kind: "none" },
    verify: null,
    base,
    gate: { approvedBy },
  };
  const { standards } = await loadProjectAt(project, actor, order);
  // With no standard on either side there is nothing to gate, and a pass would mislead.
  if (standards.length === 0) standardsById(null, (await loadProjectToJudge(project, actor)).standards);
  return enqueue(submission, order);
}
