import { plural } from "@/server/platform/words";
import type { MissionView } from "../engine/missions";
import { exitCodeOf, type Envelope } from "../engine/next";
import { isRejection } from "./lab-board";

export type ClauseId = `CT-${1 | 2 | 3 | 4 | 5 | 6 | 7}`;

export interface Finding {
  result: "holds" | "fails" | "does_not_apply";
  reason: string;
}

/** Each file of the run's state, with a digest of its bytes, around an advance that was really made. */
export interface Trial {
  before: Record<string, string>;
  after: Record<string, string>;
  envelope: Envelope;
}

const skip = (reason: string): Finding => ({ result: "does_not_apply", reason });
const judge = (holds: boolean, ifSo: string, ifNot: string): Finding =>
  holds ? { result: "holds", reason: ifSo } : { result: "fails", reason: ifNot };
const words = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join(" ");
const told = (envelope: Envelope): string =>
  `${words(envelope.action ?? (envelope.kind === "terminal" ? "done" : envelope.kind), envelope.wp_id)}, exit ${exitCodeOf(envelope)}`;

/** Worked out here from lanes and dependencies, so that a clause does not take the authority's word for it. */
function firstReady({ packages }: MissionView): MissionView["packages"][number] | undefined {
  const ended = new Set(packages.filter((work) => work.ended).map(({ id }) => id));
  return packages.find(({ lane, dependencies }) => lane === "planned" && dependencies.every((id) => ended.has(id)));
}

function hasActionable(view: MissionView): boolean {
  const open = ["claimed", "in_progress", "for_review"];
  return firstReady(view) !== undefined || view.packages.some(({ lane }) => open.includes(lane));
}

/** Why the lanes do not decide here, if they do not. */
function lanesSetAside({ fault, answer, run }: MissionView): string | null {
  if (fault || !answer) return "The board cannot be read.";
  if (run?.blockedReason) return "The run is stopped.";
  const earlier = ["merged", "merged_unfinished", "package_without_file", "not_finalized"];
  return earlier.includes(answer.rule) ? answer.because : null;
}

function dispatches({ advance }: MissionView, id: string, why: string): Finding {
  return judge(
    advance.kind === "step" && advance.action === "implement" && advance.wp_id === id,
    `${why}, and advance says implement ${id}, exit 0.`,
    `${why}, but advance says ${told(advance)}.`,
  );
}

function agreement(view: MissionView): Finding {
  if (!hasActionable(view)) return skip("No package is actionable.");
  const { query, advance } = view;
  const sameStep = advance.action === query.preview_step && advance.action === query.mission_state;
  return judge(
    advance.kind === "step" && sameStep && advance.wp_id !== null && advance.wp_id === query.wp_id,
    `Both modes say ${words(advance.action, advance.wp_id)}.`,
    `Query says ${words(query.mission_state, query.wp_id)}, and advance says ${told(advance)}.`,
  );
}

function redispatch(view: MissionView): Finding {
  const rejected = view.packages.filter(({ lane, history }) => lane === "planned" && history.some(isRejection));
  if (!rejected[0]) return skip("No package has been sent back to planned.");
  if (view.issuedStep !== "review") return skip("The run has not issued review.");
  const ready = firstReady(view);
  if (!ready) return skip(`${rejected[0].id} was rejected, but waits for a dependency.`);
  if (!rejected.some(({ id }) => id === ready.id))
    return skip(`${rejected[0].id} was rejected, but ${ready.id} is ready ahead of it.`);
  return dispatches(view, ready.id, `${ready.id} was rejected during review`);
}

function coordDispatch(view: MissionView): Finding {
  if (view.surface?.kind !== "coordination") return skip("There is no coordination surface.");
  const ready = firstReady(view);
  return ready ? dispatches(view, ready.id, `${ready.id} is ready on the surface`) : skip("No package is ready.");
}

function floor(view: MissionView): Finding {
  if (hasActionable(view)) return skip("A package is actionable.");
  if (view.packages.every(({ ended }) => ended)) return skip("Every package has ended.");
  const { advance } = view;
  const command = `spec-kitty agent tasks status --mission ${view.slug}`;
  const blocked = advance.kind === "blocked" && advance.action === null && advance.wp_id === null;
  return judge(
    blocked && advance.next_command === command,
    "Nothing is actionable. Advance is blocked, exit 1, with the contract's recovery command.",
    blocked ? `The block lacks \`${command}\`.` : `Nothing is actionable, but advance says ${told(advance)}.`,
  );
}

function failsClosed({ surface, advance, answer }: MissionView): Finding {
  if (!surface) return skip("The mission cannot be read.");
  if (surface.worktree === null) return skip("There is no coordination surface.");
  if (surface.state === "materialized") return skip("The surface is materialized.");
  if (answer?.rule === "not_finalized") return skip("The surface is not needed until there is a board.");
  const typed = advance.kind === "blocked" && Boolean(advance.error_code?.startsWith("COORDINATION_"));
  const named = Boolean(advance.reason?.includes(surface.worktree));
  return judge(
    typed && named && advance.next_command === "spec-kitty doctor workspaces --fix",
    `The surface is ${surface.state}. Advance is blocked with a typed error that names it.`,
    typed
      ? "The block does not name both the surface and its recovery command."
      : `The surface is ${surface.state}, but advance says ${words(told(advance), advance.error_code)}.`,
  );
}

/** The run is already iterating over packages, and one is to be implemented. */
export function isRedispatch(view: MissionView): boolean {
  const iterating = view.issuedStep === "review" || view.issuedStep === "implement";
  return iterating && lanesSetAside(view) === null && firstReady(view) !== undefined;
}

function writesNothing(trial: Trial | null): Finding {
  if (!trial) return skip("This is no re-dispatch.");
  // An advance that gave up would write nothing either, and prove nothing.
  if (trial.envelope.action !== "implement")
    return { result: "fails", reason: `A real advance did not re-dispatch: it said ${told(trial.envelope)}.` };
  const files = Object.keys({ ...trial.before, ...trial.after });
  const changed = files.filter((file) => trial.before[file] !== trial.after[file]);
  return judge(
    changed.length === 0,
    `A real advance left the run's state (${plural(files.length, "file")}) byte for byte as it was.`,
    `A real advance wrote ${changed.join(", ")}.`,
  );
}

/** A finished board leads through accept to the end of the run, so advance can be a step from the authority. */
function wayToTheEnd(step: string, { advance, issuedStep }: MissionView): string {
  if (advance.kind !== "terminal")
    return step === "accept" ? "So does advance." : "The run has yet to issue accept, so advance says accept first.";
  if (step === "done") return "So does advance.";
  return `${issuedStep === "accept" ? "The run has issued that step, and advance ends it" : "The run is over"}, so advance says done.`;
}

function singleAuthority(view: MissionView): Finding {
  const { answer, advance, run } = view;
  if (answer?.step === null) return skip("There is no board yet.");
  const authority = answer
    ? `The authority says ${words(answer.step.replace(/:.*/, ""), answer.wpId)}`
    : "The authority has no board";
  const wrong = `${authority}, but advance says ${told(advance)}.`;
  if (!answer || answer.step.startsWith("blocked:") || run?.blockedReason)
    return judge(
      advance.kind === "blocked" && advance.wp_id === null,
      `${authority}${run?.blockedReason ? ", the run is stopped" : ""}, and advance hands out nothing.`,
      wrong,
    );
  if (answer.wpId)
    return judge(
      advance.action === answer.step && advance.wp_id === answer.wpId,
      `${authority}. So does advance.`,
      wrong,
    );
  const ends = advance.action === "accept" || advance.kind === "terminal";
  return judge(ends && advance.wp_id === null, `${authority}. ${wayToTheEnd(answer.step, view)}`, wrong);
}

/** The parity contract, held against one repository's two answers. `trial` is given exactly for a re-dispatch. */
export function judgeClauses(view: MissionView, trial: Trial | null): Record<ClauseId, Finding> {
  const aside = lanesSetAside(view);
  const onLanes = (clause: (view: MissionView) => Finding): Finding => (aside ? skip(aside) : clause(view));
  return {
    "CT-1": onLanes(agreement),
    "CT-2": onLanes(redispatch),
    "CT-3": onLanes(coordDispatch),
    "CT-4": onLanes(floor),
    "CT-5": failsClosed(view),
    "CT-6": writesNothing(trial),
    "CT-7": singleAuthority(view),
  };
}
