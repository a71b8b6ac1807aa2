import type { CoderChoice } from "@/server/coding/coder";
import type { PredicateResult } from "@/server/engine/evidence/evidence";
import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import type { Addition, Applicability, Citation, RequestClass } from "@/server/engine/packet/packet";
import { gateHeadline } from "@/server/engine/verdict/gate-report";
import type { Status } from "@/server/engine/verdict/judgement";
import { listSome, plural } from "@/server/platform/words";
import type { Binding } from "@/server/projects/config/bindings";
import { correctionSentence } from "@/server/standards/corrections/describe";
import { standardName, type ProvisionRef } from "@/server/standards/provision-ref";
import { archivedSentence } from "./archive-words";
import { draftSentence, taskSentence } from "./demonstration-events";
import * as model from "./describe-model";
import type { AuditEvent, EndState, EventOf, Stage } from "./events";
import { baseSentence } from "./gate-events";
import { remarkSentence } from "./remark-events";

export const TOPICS = ["run", "settings", "packet", "source", "evidence", "judgement", "model", "review"] as const;
export type Topic = (typeof TOPICS)[number];

export interface Description {
  topic: Topic;
  sentence: string;
  /** The provisions that the event concerns. */
  provisions: ProvisionRef[];
}

const STAGE_STARTS: Record<Stage, string> = {
  PREPASS: "The pre-pass began.",
  PACKET: "Closure over the cited provisions began.",
  COPY: "Onus began a private copy of the project.",
  READING: "The coder began to read the project.",
  REPAIR: "The one repair began.",
  BASELINE: "Onus began to try the passing checks on the source as it was.",
  POSTCHECK: "The post-check began.",
  CHANGE: "Work on the change began.",
  DEMONSTRATION: "Work on the proposal began.",
  EVIDENCE: "Onus began to gather evidence.",
  VERDICT: "Onus began to draw its conclusion.",
};

const CLASSES: Record<RequestClass, string> = {
  MIXED: "one to be judged against a standard",
  NORMATIVE: "a question about a standard",
  IMPLEMENTATION: "a plain change",
  GENERAL: "a general question",
};

const APPLICABILITIES: Record<Applicability, string> = {
  APPLICABLE: "applies",
  NOT_APPLICABLE: "does not apply",
  UNRESOLVED: "may or may not apply",
};

const STATUSES: Record<Status, string> = {
  SATISFIED: "is satisfied",
  VIOLATED: "is violated",
  NOT_DEMONSTRATED: "is not demonstrated",
  AMBIGUOUS: "cannot be resolved to one record",
  EVIDENCE_CONFLICT: "has conflicting evidence",
  DEVIATED: "has a deviation",
};

const ENDINGS: Record<EndState, string> = {
  FINISHED: "finished",
  FAILED: "failed",
  CANCELLED: "was cancelled",
  INTERRUPTED: "was interrupted",
};

const PRE_PASS_ENDINGS = { ANSWERED: "answered", WITHHELD: "withheld its answer", NOT_COMPLETED: "did not complete" };
const IMPLEMENTATIONS = { VERIFIED: "is verified", UNVERIFIED: "is unverified", NO_CHANGE: "has no change to verify" };
const REVIEW_EFFECTS = { APPROVED: "approved it", RETURNED: "returned it to planned", NONE: "moved nothing" };

const TREES = {
  BEFORE: "Before the change",
  PROPOSED: "By the change's own tests and rules",
  REBUILT: "Under the change's manifests",
};
const REUSED = " An earlier run found this.";

const SETTINGS: Record<string, string> = {
  standards: "the bound standards",
  build_commands: "the build commands",
  test_commands: "the test commands",
  normative_applicability: "the declarations",
  suites: "a test suite",
  sandbox: "what the sandbox shows",
  normative_checks: "the checks",
  normative_symbols: "the symbol bindings",
  normative_counterexamples: "the counterexamples",
  normative_deviations: "the deviations",
  closure: "the closure limits",
  work_packages: "a work package's provisions",
};

const labelsOf = (provisions: readonly ProvisionRef[]): string => listSome(provisions.map(({ label }) => label));

/** Completes "a run on …". */
export function changeWords(coder: CoderChoice): string {
  switch (coder.kind) {
    case "none":
      return "the tree as it stands";
    case "patch":
      return `the patch ${coder.name}`;
    case "ref":
      return `${coder.ref} at ${coder.commit.slice(0, 7)}`;
    case "lanes":
      return `the work in ${listSome(coder.names)}`;
    case "core":
      return "the built-in coder's work";
    case "agent":
      return `the work of the agent ${coder.name}`;
    case "command":
      return `the work of the agent \`${coder.command}\``;
  }
}

/** Why a provision was cited, as a clause. */
export function citationReason({ by, via, words }: Citation): string {
  if (by === "PROJECT") return `the project has ${words} for it`;
  const who = by === "MODEL" ? "the model" : "the request";
  return `${who} ${via === "QUOTATION" ? "quotes" : "names"} ${words}`;
}

/** Why closure added a provision, as a clause. */
export function additionReason({ relation, from, through }: Addition): string {
  return relation === "EXPLICIT_REFERENCE"
    ? `${from.label} refers to it in ${through}`
    : `like ${from.label}, it stands in ${through}`;
}

function bindingSentence(binding: Binding): string {
  const labels = labelsOf(binding.provisions);
  switch (binding.kind) {
    case "declaration":
      return `The project declares ${labels} ${binding.entry.applicability === "APPLICABLE" ? "" : "not "}applicable.`;
    case "check":
      return `The project binds the check \`${binding.entry.id}\` to ${labels}.`;
    case "symbol":
      return `The project binds ${binding.entry.symbol ?? listSome(binding.entry.files ?? [])} to ${labels}.`;
    case "deviation":
      return `The project records a deviation from ${labels}: ${binding.entry.reason}`;
    case "counterexample":
      return `The project has a counterexample to ${labels}, in ${binding.entry.file}.`;
  }
}

function predicateSentence({ provision: { label }, finding }: PredicateResult): string {
  if (finding.outcome === "DECLINED") return `The source alone cannot decide ${label}: ${finding.reason}.`;
  const places = listSome(finding.lines.map(({ file, line }) => `${file}:${line}`));
  const link = finding.outcome === "SATISFIED" ? "and" : "but";
  return `${label} states ${finding.stated}, ${link} the source gives ${finding.found} at ${places}.`;
}

function sourceSentence({ epoch, fingerprint, changes }: EventOf<"source.fixed">): string {
  const state =
    epoch === 0
      ? "the project before any change"
      : `the source with ${plural(changes.length, "file")} changed (${listSome(changes.map(({ path }) => path))})`;
  return `Epoch ${epoch} is ${state}, with fingerprint ${fingerprint.slice(0, 12)}.`;
}

function editSentence({ project, edits }: EventOf<"config.edited">): string {
  const keys = new Set(edits.map(({ path }) => String(path[0] ?? "the settings")));
  return `An edit to onus.json of ${project.name} changed ${listSome([...keys].map((key) => SETTINGS[key] ?? key))}.`;
}

function queuedSentence({ order: { coder, source }, project }: EventOf<"run.queued">): string {
  const at = source ? `, at commit ${source.commit.slice(0, 12)}` : "";
  return `A run on ${changeWords(coder)} was queued for ${project.name}${at}.`;
}

type Kind = AuditEvent["kind"];
type PerKind<T> = { [K in Kind]: (event: EventOf<K>) => T };

/** Each kind of event in words, under its topic. */
const BY_TOPIC = {
  run: {
    "run.queued": queuedSentence,
    "stage.started": ({ stage }) => STAGE_STARTS[stage],
    "report.written": ({ notes }) =>
      `The report was written${notes.length > 0 ? `, with ${plural(notes.length, "note")}` : ""}.`,
    "run.closed": ({ state, error }) =>
      `The run ${ENDINGS[state]}, and its trail was sealed.${error ? ` ${error}` : ""}`,
  },
  settings: {
    "project.read": ({ standards }) =>
      `The project's settings were read. It binds ${listSome(standards.map(standardName)) || "no standard"}.`,
    "binding.loaded": ({ binding }) => bindingSentence(binding),
    "binding.refused": ({ problem }) => problem.message,
    "correction.made": correctionSentence,
    "correction.undone": correctionSentence,
    "correction.applied": correctionSentence,
    "correction.refused": correctionSentence,
    "corrections.saved": ({ standard, project, count }) =>
      `The corrections to ${standardName(standard)} were saved in ${project.name}, ${count} in all.`,
    "licence.set": ({ standard, licence }) => `${standardName(standard)} was marked ${licence.toLowerCase()}.`,
    "consent.given": ({ standard, endpoint }) =>
      `Consent was given to send the text of ${standardName(standard)} to ${endpoint}.`,
    "consent.withdrawn": ({ standard, endpoint }) =>
      `Consent to send ${standardName(standard)} to ${endpoint} was withdrawn.`,
    "standard.added": ({ standard, sourceName, provisions }) =>
      `${standardName(standard)} was added from ${sourceName}, with ${plural(provisions, "provision")}.`,
    "standard.reread": ({ standard }) =>
      `${standardName(standard)} was read again by a newer Onus, which reads some of it otherwise.`,
    "standard.renamed": ({ standard, to }) => `${standardName(standard)} was renamed to ${standardName(to)}.`,
    "standard.removed": ({ standard, kept }) =>
      `${standardName(standard)} was removed${kept ? ", and its text kept for whatever used it" : ", with its text"}.`,
    "standard.relisted": ({ standard }) => `${standardName(standard)} was added again.`,
    "user.added": ({ email, role }) => `The account ${email} was added, with the ${role} role.`,
    "user.removed": ({ email }) => `The account ${email} was removed, with its sessions and tokens.`,
    "role.set": ({ email, before, role }) => `The role of ${email} was changed from ${before} to ${role}.`,
    "password.set": ({ email }) => `The password of ${email} was changed.`,
    "token.created": ({ name, email, role }) => `The token "${name}" was made for ${email}, with the ${role} role.`,
    "token.revoked": ({ name, email }) => `The token "${name}" of ${email} was revoked.`,
    "project.added": ({ project, path }) => `The project ${project.name} was added from ${path}.`,
    "project.removed": ({ project }) => `The project ${project.name} was removed from the lists.`,
    "config.edited": editSentence,
    "board.moved": ({ mission, moves }) => {
      const taken = listSome(moves.map(({ wp, before, after }) => `${wp} from ${before} to ${after}`));
      return `A move on the board of ${mission} took ${taken.replaceAll("_", " ")}.`;
    },
    "board.repaired": ({ mission, message }) => `The board of ${mission} was repaired. ${message}`,
  },
  packet: {
    "request.classified": (event) => `The request is ${CLASSES[event.class]}: it ${event.reason}.`,
    "prepass.finished": ({ prePass: { retrieved, outcome } }) =>
      `The pre-pass retrieved ${plural(retrieved.length, "provision")} and ${PRE_PASS_ENDINGS[outcome]}.`,
    "provision.cited": ({ citation }) => `${citation.provision.label} was cited: ${citationReason(citation)}.`,
    "provision.added": ({ addition }) => `${addition.provision.label} was added: ${additionReason(addition)}.`,
    "reference.noted": ({ context: { from, words } }) =>
      `${from.label} refers to "${words}", which is context and adds nothing.`,
    "applicability.decided": ({ decision: { provision, applicability, reason } }) =>
      `${provision.label} ${APPLICABILITIES[applicability]}: ${reason}.`,
    "packet.built": ({ set: { setId, constraints, coverage } }) => {
      const covered = coverage.complete ? "complete" : `incomplete: ${coverage.reason}`;
      return `The set ${setId} holds ${plural(constraints.length, "constraint")}. Coverage is ${covered}.`;
    },
    "watch.set": ({ provisions }) => `Outside the packet, Onus watches ${labelsOf(provisions)} for regressions.`,
  },
  source: {
    "base.taken": baseSentence,
    "tests.restored": ({ restored, leftOut, annotated = [] }) =>
      `The source is judged without the change's edits to ${listSome([...restored, ...leftOut, ...annotated.map((path) => `the annotations in ${path}`)])}.`,
    "manifests.taken": ({ files }) =>
      `The old manifests could not build the new source, so the change's ${listSome(files)} was used.`,
    "turn.ended": model.turnSentence,
    "task.started": taskSentence,
    "draft.saved": draftSentence,
    "demonstration.halted": ({ cause }) => `The work stopped early: ${cause}.`,
    "source.fixed": sourceSentence,
    "run.imported": ({ runId, project, keyId, trusted }) =>
      `Run ${runId} was imported into ${project.name}. It is signed by ${keyId}, which was ${trusted ? "" : "not "}given as trusted.`,
    "run.archived": archivedSentence,
    "run.applied": ({ runId, project, files }) =>
      `The change of run ${runId} was applied to ${project.name} (${listSome(files)}).`,
  },
  evidence: {
    "predicate.evaluated": ({ result }) => predicateSentence(result),
    "command.ran": ({ result }) => `The ${result.purpose} command \`${result.command}\` ${result.ending}.`,
    "check.ran": ({ result }) =>
      `The check ${result.checkId}, bound to ${labelsOf(result.provisions)}, ${result.ending}.`,
    "tree.examined": ({ tree, positions }) =>
      `${TREES[tree]}, ${positions.filter(({ status }) => status === "SATISFIED").length} of the ${plural(positions.length, "provision")} examined ${tree === "BEFORE" ? "were" : "would be"} satisfied.`,
    "proposal.listed": ({ items }) => `The proposal has ${plural(items, "item")} for a person to accept or reject.`,
    "trials.planned": ({ counts }) =>
      `Onus began to try the passing checks on broken source: ${plural(counts.controls, "control")} and ${plural(counts.counterexamples, "counterexample")}.`,
    "control.ran": ({ result }) => `The check ${result.checkId} ${result.ending}.${result.reused ? REUSED : ""}`,
    "counterexample.tried": ({ result }) =>
      `For ${result.provision.label}, ${describeCounterexample(result)}.${result.reused ? REUSED : ""}`,
    "baseline.ran": ({ result }) => `Before the change, the check ${result.checkId} ${result.ending}.`,
  },
  judgement: {
    "implementation.assessed": ({ implementation: { status, reason } }) =>
      `The implementation ${IMPLEMENTATIONS[status]}: ${reason}.`,
    "constraint.judged": ({ finding: { constraintId, provision, status, strength, candidate } }) => {
      const aside = candidate === status ? "" : ` On the evidence alone it ${STATUSES[candidate]}.`;
      return `${constraintId}, ${provision.label}, ${STATUSES[status]}${strength ? ` (${strength.toLowerCase()})` : ""}.${aside}`;
    },
    "conflict.found": ({ finding }) =>
      `Two pieces of evidence disagree on ${finding.provision.label}, and neither wins.`,
    "regression.found": ({ regression }) =>
      `${regression.tree ? `${TREES[regression.tree]}, ${regression.label}` : `${regression.label}, outside the packet,`} ${STATUSES[regression.status]}.`,
    "failure.known": ({ failure }) => `${failure.label}, outside the packet, was already failing.`,
    "gate.decided": ({ decision }) => `The gate gives ${gateHeadline(decision)}.`,
    "repair.ordered": model.repairSentence,
    "verdict.reached": ({ verdict, tally }) =>
      `The verdict is ${verdict}, with ${tally.satisfied} of ${plural(tally.required, "requirement")} satisfied.`,
    "edits.accepted": ({ acceptance: { runId, files, reason, rejected = [] } }) =>
      `The edits of run ${runId} to ${listSome(files.map(({ path }) => path))} were accepted${rejected.length > 0 ? `, less ${listSome(rejected)}` : ""}: ${reason}`,
    "review.settled": ({ runId, wp, mission, effect }) =>
      `Run ${runId} reviewed ${wp ?? "the merged lanes"} of ${mission}, and ${REVIEW_EFFECTS[effect]}.`,
  },
  model: {
    "model.chosen": model.modelSentence,
    "tool.used": model.toolSentence,
    "reply.refused": model.refusedReplySentence,
    "model.used": model.usageSentence,
    "prepass.answered": model.answerSentence,
    "postcheck.finished": model.postCheckSentence,
  },
  review: { "reviewer.noted": remarkSentence, "reviewer.signed": remarkSentence, "reviewer.objected": remarkSentence },
} satisfies Record<Topic, Partial<PerKind<string>>>;

/** A kind that no topic has does not compile. */
const SENTENCES: PerKind<string> = {
  ...BY_TOPIC.run,
  ...BY_TOPIC.settings,
  ...BY_TOPIC.packet,
  ...BY_TOPIC.source,
  ...BY_TOPIC.evidence,
  ...BY_TOPIC.judgement,
  ...BY_TOPIC.model,
  ...BY_TOPIC.review,
};

const CONCERNED: Partial<PerKind<ProvisionRef[]>> = {
  "binding.loaded": ({ binding }) => binding.provisions,
  "prepass.answered": ({ answer }) => answer.citations.map(({ provision }) => provision),
  "prepass.finished": ({ prePass }) => prePass.retrieved,
  "provision.cited": ({ citation }) => [citation.provision],
  "provision.added": ({ addition }) => [addition.provision, addition.from],
  "reference.noted": ({ context }) => [context.from],
  "applicability.decided": ({ decision }) => [decision.provision],
  "packet.built": ({ set }) => set.constraints,
  "watch.set": ({ provisions }) => provisions,
  "task.started": ({ provisions }) => provisions,
  "predicate.evaluated": ({ result }) => [result.provision],
  "check.ran": ({ result }) => result.provisions,
  "control.ran": ({ provisions }) => provisions,
  "counterexample.tried": ({ result }) => [result.provision],
  "baseline.ran": ({ result }) => result.provisions,
  "constraint.judged": ({ finding }) => [finding.provision],
  "conflict.found": ({ finding }) => [finding.provision],
  "regression.found": ({ regression }) => [regression],
  "failure.known": ({ failure }) => [failure],
  "gate.decided": ({ decision }) => decision.changes.map(({ provision }) => provision),
  "repair.ordered": ({ repair }) => repair.provisions,
  "postcheck.finished": ({ postCheck }) => postCheck.advice.map(({ provision }) => provision),
  "reviewer.noted": ({ subject }) => (subject.on === "constraint" ? [subject.provision] : []),
};

export function describeEvent<K extends Kind>(event: EventOf<K> & { kind: K }): Description {
  const kind: K = event.kind;
  const provisions = CONCERNED[kind]?.(event) ?? [];
  return {
    topic: TOPICS.find((topic) => kind in BY_TOPIC[topic]) as Topic,
    sentence: SENTENCES[kind](event),
    provisions: provisions.map(({ standard, label, instanceId }) => ({ standard, label, instanceId })),
  };
}
