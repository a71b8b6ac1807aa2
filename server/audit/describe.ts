import type { CoderChoice } from "@/server/coding/coder";
import type { PredicateResult } from "@/server/engine/evidence/evidence";
import type { Addition, Applicability, Citation, RequestClass } from "@/server/engine/packet/packet";
import type { Status } from "@/server/engine/verdict/judgement";
import { listSome, plural } from "@/server/platform/words";
import type { Binding } from "@/server/projects/config/bindings";
import { correctionSentence } from "@/server/standards/corrections/describe";
import type { ProvisionRef, StandardRef } from "@/server/standards/provision-ref";
import { accountSentence } from "./account-events";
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
};

const ENDINGS: Record<EndState, string> = {
  FINISHED: "finished",
  FAILED: "failed",
  CANCELLED: "was cancelled",
  INTERRUPTED: "was interrupted",
};

const PRE_PASS_ENDINGS = { ANSWERED: "answered", WITHHELD: "withheld its answer", NOT_COMPLETED: "did not complete" };
const IMPLEMENTATIONS = { VERIFIED: "is verified", UNVERIFIED: "is unverified", NO_CHANGE: "has no change to verify" };

const SETTINGS: Record<string, string> = {
  standards: "the bound standards",
  build_commands: "the build commands",
  test_commands: "the test commands",
  normative_applicability: "the declarations",
  suites: "a test suite",
  sandbox: "what the sandbox shows",
  normative_checks: "the checks",
  normative_symbols: "the symbol bindings",
  closure: "the closure limits",
  work_packages: "a work package's provisions",
};

const nameOf = ({ id, revision }: StandardRef): string => `${id} ${revision}`;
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
      return `The project binds the check ${binding.entry.id} to ${labels}.`;
    case "symbol":
      return `The project binds ${binding.entry.symbol ?? listSome(binding.entry.files ?? [])} to ${labels}.`;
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

/** An event in words. With no default case, a kind that is left out does not compile. */
export function describeEvent(event: AuditEvent): Description {
  const say = (topic: Topic, sentence: string, provisions: ProvisionRef[] = []): Description => ({
    topic,
    sentence,
    provisions: provisions.map(({ standard, label, instanceId }) => ({ standard, label, instanceId })),
  });
  switch (event.kind) {
    case "run.queued":
      return say(
        "run",
        `A run on ${changeWords(event.order.coder)} was queued for ${event.project.name}${event.order.source ? `, at commit ${event.order.source.commit.slice(0, 12)}` : ""}.`,
      );
    case "stage.started":
      return say("run", STAGE_STARTS[event.stage]);
    case "project.read":
      return say(
        "settings",
        `The project's settings were read. It binds ${listSome(event.standards.map(nameOf)) || "no standard"}.`,
      );
    case "binding.loaded":
      return say("settings", bindingSentence(event.binding), event.binding.provisions);
    case "binding.refused":
      return say("settings", event.problem.message);
    case "request.classified":
      return say("packet", `The request is ${CLASSES[event.class]}: it ${event.reason}.`);
    case "model.chosen":
      return say("model", model.modelSentence(event));
    case "tool.used":
      return say("model", model.toolSentence(event));
    case "reply.refused":
      return say("model", model.refusedReplySentence(event));
    case "model.used":
      return say("model", model.usageSentence(event));
    case "prepass.answered":
      return say(
        "model",
        model.answerSentence(event),
        event.answer.citations.map(({ provision }) => provision),
      );
    case "turn.ended":
      return say("source", model.turnSentence(event));
    case "repair.ordered":
      return say("judgement", model.repairSentence(event), event.repair.provisions);
    case "postcheck.finished":
      return say(
        "model",
        model.postCheckSentence(event),
        event.postCheck.advice.map(({ provision }) => provision),
      );
    case "correction.made":
    case "correction.undone":
    case "correction.applied":
    case "correction.refused":
      return say("settings", correctionSentence(event));
    case "corrections.saved":
      return say(
        "settings",
        `The corrections to ${nameOf(event.standard)} were saved in ${event.project.name}, ${event.count} in all.`,
      );
    case "licence.set":
      return say("settings", `${nameOf(event.standard)} was marked ${event.licence.toLowerCase()}.`);
    case "consent.given":
      return say("settings", `Consent was given to send the text of ${nameOf(event.standard)} to ${event.endpoint}.`);
    case "consent.withdrawn":
      return say("settings", `Consent to send ${nameOf(event.standard)} to ${event.endpoint} was withdrawn.`);
    case "prepass.finished": {
      const { outcome, retrieved } = event.prePass;
      return say(
        "packet",
        `The pre-pass retrieved ${plural(retrieved.length, "provision")} and ${PRE_PASS_ENDINGS[outcome]}.`,
        retrieved,
      );
    }
    case "provision.cited": {
      const { provision } = event.citation;
      return say("packet", `${provision.label} was cited: ${citationReason(event.citation)}.`, [provision]);
    }
    case "provision.added": {
      const { provision, from } = event.addition;
      return say("packet", `${provision.label} was added: ${additionReason(event.addition)}.`, [provision, from]);
    }
    case "reference.noted": {
      const { from, words } = event.context;
      return say("packet", `${from.label} refers to "${words}", which is context and adds nothing.`, [from]);
    }
    case "applicability.decided": {
      const { provision, applicability, reason } = event.decision;
      return say("packet", `${provision.label} ${APPLICABILITIES[applicability]}: ${reason}.`, [provision]);
    }
    case "packet.built": {
      const { setId, constraints, coverage } = event.set;
      const covered = coverage.complete ? "complete" : `incomplete: ${coverage.reason}`;
      return say(
        "packet",
        `The set ${setId} holds ${plural(constraints.length, "constraint")}. Coverage is ${covered}.`,
        constraints,
      );
    }
    case "watch.set":
      return say(
        "packet",
        `Outside the packet, Onus watches ${labelsOf(event.provisions)} for regressions.`,
        event.provisions,
      );
    case "base.taken":
      return say("source", baseSentence(event));
    case "source.fixed":
      return say("source", sourceSentence(event));
    case "predicate.evaluated":
      return say("evidence", predicateSentence(event.result), [event.result.provision]);
    case "command.ran":
      return say("evidence", `The ${event.result.purpose} command \`${event.result.command}\` ${event.result.ending}.`);
    case "check.ran": {
      const { checkId, ending, provisions } = event.result;
      return say("evidence", `The check ${checkId}, bound to ${labelsOf(provisions)}, ${ending}.`, provisions);
    }
    case "baseline.ran": {
      const { checkId, ending, provisions } = event.result;
      return say("evidence", `Before the change, the check ${checkId} ${ending}.`, provisions);
    }
    case "edits.accepted": {
      const { files, runId, reason } = event.acceptance;
      return say(
        "judgement",
        `The edits of run ${runId} to ${listSome(files.map(({ path }) => path))} were accepted: ${reason}`,
      );
    }
    case "implementation.assessed": {
      const { status, reason } = event.implementation;
      return say("judgement", `The implementation ${IMPLEMENTATIONS[status]}: ${reason}.`);
    }
    case "constraint.judged": {
      const { constraintId, provision, status, candidate } = event.finding;
      const aside = candidate === status ? "" : ` On the evidence alone it ${STATUSES[candidate]}.`;
      return say("judgement", `${constraintId}, ${provision.label}, ${STATUSES[status]}.${aside}`, [provision]);
    }
    case "conflict.found": {
      const { provision } = event.finding;
      return say("judgement", `Two pieces of evidence disagree on ${provision.label}, and neither wins.`, [provision]);
    }
    case "regression.found":
      return say("judgement", `${event.regression.label}, outside the packet, is violated.`, [event.regression]);
    case "verdict.reached": {
      const { verdict, tally } = event;
      return say(
        "judgement",
        `The verdict is ${verdict}, with ${tally.satisfied} of ${plural(tally.required, "requirement")} satisfied.`,
      );
    }
    case "report.written":
      return say(
        "run",
        `The report was written${event.notes.length > 0 ? `, with ${plural(event.notes.length, "note")}` : ""}.`,
      );
    case "run.closed":
      return say(
        "run",
        `The run ${ENDINGS[event.state]}, and its trail was sealed.${event.error ? ` ${event.error}` : ""}`,
      );
    case "standard.added":
      return say(
        "settings",
        `${nameOf(event.standard)} was added from ${event.sourceName}, with ${plural(event.provisions, "provision")}.`,
      );
    case "standard.reread":
      return say(
        "settings",
        `${nameOf(event.standard)} was read again by a newer Onus, which reads some of it otherwise.`,
      );
    case "user.added":
    case "user.removed":
    case "role.set":
    case "password.set":
    case "token.created":
    case "token.revoked":
      return say("settings", accountSentence(event));
    case "project.added":
      return say("settings", `The project ${event.project.name} was added from ${event.path}.`);
    case "project.removed":
      return say("settings", `The project ${event.project.name} was removed from the lists.`);
    case "config.edited":
      return say("settings", editSentence(event));
    case "board.moved": {
      const moves = event.moves.map(({ wp, before, after }) => `${wp} from ${before} to ${after}`);
      return say("settings", `A move on the board of ${event.mission} took ${listSome(moves).replaceAll("_", " ")}.`);
    }
    case "board.repaired":
      return say("settings", `The board of ${event.mission} was repaired. ${event.message}`);
    case "review.settled": {
      const effect = { APPROVED: "approved it", RETURNED: "returned it to planned", NONE: "moved nothing" }[
        event.effect
      ];
      return say(
        "judgement",
        `Run ${event.runId} reviewed ${event.wp ?? "the merged lanes"} of ${event.mission}, and ${effect}.`,
      );
    }
    case "reviewer.noted":
      return say("review", remarkSentence(event), event.subject.on === "constraint" ? [event.subject.provision] : []);
    case "reviewer.signed":
    case "reviewer.objected":
      return say("review", remarkSentence(event));
    case "run.applied":
      return say(
        "source",
        `The change of run ${event.runId} was applied to ${event.project.name} (${listSome(event.files)}).`,
      );
  }
}
