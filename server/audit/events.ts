import { z } from "zod";
import { boardMoveSchema, reviewEffectSchema, reviewOrderSchema } from "@/server/boards/events";
import { coderSchema } from "@/server/coding/coder";
import { postCheckSchema } from "@/server/coding/passes/advice";
import { turnSchema } from "@/server/coding/turn";
import {
  checkResultSchema,
  implementationSchema,
  predicateResultSchema,
  projectCommandSchema,
} from "@/server/engine/evidence/evidence";
import { acceptanceSchema } from "@/server/engine/evidence/taint";
import {
  controlResultSchema,
  counterexampleResultSchema,
  trialCountsSchema,
} from "@/server/engine/evidence/trials/results";
import {
  additionSchema,
  citationSchema,
  constraintSetSchema,
  contextSchema,
  decisionSchema,
  modelAnswerSchema,
  prePassSchema,
  requestClassSchema,
} from "@/server/engine/packet/packet";
import { gateDecisionSchema } from "@/server/engine/verdict/effects";
import {
  findingSchema,
  partVerdictSchema,
  regressionSchema,
  tallySchema,
  verdictSchema,
} from "@/server/engine/verdict/judgement";
import { otherTreeSchema } from "@/server/engine/verdict/position";
import { repairSchema } from "@/server/engine/verdict/repair";
import { fileChangeSchema } from "@/server/platform/git/file-change";
import { sourceSchema } from "@/server/platform/git/remote-commit";
import { consentSchema, licenceSchema } from "@/server/platform/model/consent";
import {
  modelIdentitySchema,
  passSchema,
  replyFaultSchema,
  toolUseSchema,
  usageSchema,
} from "@/server/platform/model/records";
import { ROLES } from "@/server/platform/roles";
import { bindingProblemSchema, bindingSchema } from "@/server/projects/config/bindings";
import { correctionSchema } from "@/server/standards/corrections/correction";
import { excerptSchema, provisionRefSchema, standardRefSchema } from "@/server/standards/provision-ref";
import { demonstrationOrderSchema, draftSavedSchema, taskStartedSchema } from "./demonstration-events";
import { baseRefSchema, baseTakenSchema, testsRestoredSchema } from "./gate-events";
import { remarkEventSchema, type RemarkEvent } from "./remark-events";
import { startSchema } from "./start";

// Events are stored for good. A later release may add a kind or an optional field, and nothing else.

export const TRAIL_FORMAT = 1;

export const stageSchema = z.enum([
  "COPY",
  "PREPASS",
  "PACKET",
  "READING",
  "CHANGE",
  "DEMONSTRATION",
  "EVIDENCE",
  "REPAIR",
  "POSTCHECK",
  "BASELINE",
  "VERDICT",
]);
export type Stage = z.infer<typeof stageSchema>;

export const endStateSchema = z.enum(["FINISHED", "FAILED", "CANCELLED", "INTERRUPTED"]);
export type EndState = z.infer<typeof endStateSchema>;

export const orderSchema = z.object({
  request: z.string(),
  coder: coderSchema,
  /** Whether the configured model takes part. */
  model: z.boolean().optional(),
  /** Set for `verify`, which takes its provisions from the project and not from the request's words. A null id means every standard. */
  verify: z.object({ standardId: z.string().nullable(), section: z.string().nullable() }).nullable(),
  /** Set for `verify --base` and `gate`. */
  base: baseRefSchema.optional(),
  /** Set where a commit is verified in place of the checkout. */
  at: baseRefSchema.optional(),
  /** Set where an agent has edited the checkout, which is then judged as a change from this. */
  start: startSchema.optional(),
  gate: z.object({ approvedBy: z.string().nullable() }).optional(),
  demonstrate: demonstrationOrderSchema.optional(),
  /** Set for a project with a git URL. */
  source: sourceSchema.optional(),
  review: reviewOrderSchema.optional(),
  accepted: z.array(acceptanceSchema).optional(),
});
export type Order = z.infer<typeof orderSchema>;

function event<K extends string, S extends z.core.$ZodShape>(
  kind: K,
  shape: S,
): z.ZodObject<{ kind: z.ZodLiteral<K> } & S> {
  return z.object({ kind: z.literal(kind), ...shape });
}

const epoch = z.number().int();
const project = z.object({ id: z.string(), name: z.string() });
const corrected = { standard: standardRefSchema, correction: correctionSchema };
const role = z.enum(ROLES);
const user = { email: z.string() };
const token = { ...user, tokenId: z.string(), name: z.string() };

export const runEventSchema = z.discriminatedUnion("kind", [
  event("run.queued", { format: z.number().int(), runId: z.string(), project, order: orderSchema }),
  event("stage.started", { stage: stageSchema }),
  event("project.read", {
    /** Of the settings in `onus.json`, without its comments and layout, and of the corrections. */
    configDigest: z.string(),
    standards: z.array(standardRefSchema.extend({ sourceDigest: z.string() })),
    /** The version of the rules that the run is judged by. */
    rules: z.number().int().optional(),
  }),
  event("correction.applied", { ...corrected, inFile: z.boolean() }),
  event("correction.refused", { ...corrected, cause: z.string() }),
  event("binding.loaded", { binding: bindingSchema }),
  event("binding.refused", { problem: bindingProblemSchema }),
  event("request.classified", { class: requestClassSchema, reason: z.string() }),
  event("model.chosen", {
    model: modelIdentitySchema,
    /** Those on which licensed text leaves the machine. */
    consents: z.array(consentSchema.extend({ standard: standardRefSchema })),
  }),
  event("tool.used", { pass: passSchema, use: toolUseSchema }),
  event("reply.refused", { pass: passSchema, fault: replyFaultSchema, text: z.string() }),
  event("model.used", { pass: passSchema, usage: usageSchema }),
  event("prepass.answered", { answer: modelAnswerSchema }),
  event("prepass.finished", { prePass: prePassSchema.omit({ citations: true }) }),
  event("provision.cited", { citation: citationSchema }),
  event("provision.added", { addition: additionSchema }),
  event("reference.noted", { context: contextSchema }),
  event("applicability.decided", { decision: decisionSchema }),
  event("packet.built", { set: constraintSetSchema }),
  event("watch.set", { provisions: z.array(excerptSchema) }),
  event("base.taken", baseTakenSchema.shape),
  event("turn.ended", { pass: passSchema, turn: turnSchema, durationMs: z.number() }),
  event("task.started", taskStartedSchema.shape),
  event("draft.saved", draftSavedSchema.shape),
  event("demonstration.halted", { cause: z.string() }),
  event("source.fixed", {
    epoch,
    fingerprint: z.string(),
    /** Against epoch 0, which is what apply and download give. */
    changes: z.array(fileChangeSchema),
    diffDigest: z.string().nullable(),
    /** Against the epoch before. */
    stepDigest: z.string().nullable(),
  }),
  event("tests.restored", { epoch, ...testsRestoredSchema.shape }),
  event("manifests.taken", { epoch, files: z.array(z.string()) }),
  event("predicate.evaluated", { epoch, result: predicateResultSchema }),
  event("command.ran", { epoch, result: projectCommandSchema }),
  event("check.ran", { epoch, result: checkResultSchema }),
  event("trials.planned", { epoch, counts: trialCountsSchema }),
  event("control.ran", { epoch, result: controlResultSchema, provisions: z.array(provisionRefSchema) }),
  event("counterexample.tried", { epoch, result: counterexampleResultSchema }),
  event("implementation.assessed", { epoch, implementation: implementationSchema }),
  event("tree.examined", { epoch, ...otherTreeSchema.shape }),
  /** `digest` names the stored items of the proposal, which a person accepts or rejects one by one. */
  event("proposal.listed", { epoch, digest: z.string(), items: z.number().int() }),
  event("constraint.judged", { epoch, finding: findingSchema }),
  event("conflict.found", { epoch, finding: findingSchema }),
  event("regression.found", { epoch, regression: regressionSchema }),
  event("failure.known", { epoch, failure: regressionSchema }),
  event("repair.ordered", { epoch, repair: repairSchema }),
  event("postcheck.finished", { epoch, postCheck: postCheckSchema }),
  event("baseline.ran", { result: checkResultSchema }),
  event("verdict.reached", {
    epoch,
    setId: z.string(),
    verdict: verdictSchema,
    tally: tallySchema,
    parts: z.array(partVerdictSchema).optional(),
  }),
  event("gate.decided", { epoch, decision: gateDecisionSchema }),
  event("report.written", { report: z.string(), notes: z.array(z.string()), answer: z.string().nullable() }),
  event("run.closed", {
    state: endStateSchema,
    error: z.string().nullable(),
    /** The error lies in what the user gave. */
    badInput: z.boolean(),
    /** When an interrupted run was last known to be at work. */
    lastSeenAt: z.string().optional(),
  }),
]);
export type RunEvent = z.infer<typeof runEventSchema>;

/** What happens outside any run, or after a run's trail is sealed. */
export const siteEventSchema = z.discriminatedUnion("kind", [
  event("standard.added", {
    standard: standardRefSchema,
    sourceName: z.string(),
    sourceDigest: z.string(),
    provisions: z.number().int(),
  }),
  event("standard.reread", { standard: standardRefSchema, edition: z.number().int() }),
  /** `kept`: the old name keeps its words, unlisted, for the runs and projects that used it. */
  event("standard.renamed", { standard: standardRefSchema, to: standardRefSchema, kept: z.boolean() }),
  event("standard.removed", { standard: standardRefSchema, sourceDigest: z.string(), kept: z.boolean() }),
  event("standard.relisted", { standard: standardRefSchema }),
  event("correction.made", corrected),
  event("correction.undone", corrected),
  event("corrections.saved", { project, standard: standardRefSchema, count: z.number().int() }),
  event("licence.set", { standard: standardRefSchema, before: licenceSchema, licence: licenceSchema }),
  event("consent.given", { standard: standardRefSchema, endpoint: z.string() }),
  event("consent.withdrawn", { standard: standardRefSchema, endpoint: z.string() }),
  event("project.added", { project, path: z.string() }),
  event("project.removed", { project }),
  event("config.edited", {
    project,
    edits: z.array(
      z.object({ path: z.array(z.union([z.string(), z.number()])), before: z.unknown(), after: z.unknown() }),
    ),
  }),
  event("board.moved", { project, mission: z.string(), moves: z.array(boardMoveSchema) }),
  event("board.repaired", { project, mission: z.string(), message: z.string() }),
  event("review.settled", {
    project,
    runId: z.string(),
    mission: z.string(),
    wp: z.string().nullable(),
    effect: reviewEffectSchema,
    note: z.string(),
    moves: z.array(boardMoveSchema),
  }),
  event("edits.accepted", { project, acceptance: acceptanceSchema, judgedAgainIn: z.string() }),
  event("run.imported", { project, runId: z.string(), keyId: z.string(), trusted: z.boolean() }),
  event("run.applied", { project, runId: z.string(), files: z.array(z.string()) }),
  event("run.archived", {
    project,
    runId: z.string(),
    request: z.string(),
    verdict: verdictSchema.nullable(),
    createdAt: z.string(),
    standards: z.array(standardRefSchema),
    trail: z.object({ length: z.number().int(), head: z.string() }),
    remarks: z.number().int(),
    /** The first is its export. `digest` is a file's SHA-256. */
    files: z.array(z.object({ path: z.string(), digest: z.string() })),
  }),
  // Changes to who may do what. They hold no secret.
  event("user.added", { ...user, role }),
  event("user.removed", user),
  event("role.set", { ...user, before: role, role }),
  event("password.set", user),
  event("token.created", { ...token, role }),
  event("token.revoked", token),
]);
export type SiteEvent = z.infer<typeof siteEventSchema>;

export const auditEventSchema = z.discriminatedUnion("kind", [
  ...runEventSchema.options,
  ...siteEventSchema.options,
  ...remarkEventSchema.options,
]);
export type AuditEvent = RunEvent | SiteEvent | RemarkEvent;
export type EventOf<K extends AuditEvent["kind"]> = Extract<AuditEvent, { kind: K }>;

/** A model's steps. A run may hold any number of them, and no decision rests on one. */
export const STEP_KINDS = ["tool.used", "reply.refused"] as const;
export type Step = EventOf<(typeof STEP_KINDS)[number]>;
export const isStep = (event: { kind: string }): event is Step => STEP_KINDS.some((kind) => kind === event.kind);
