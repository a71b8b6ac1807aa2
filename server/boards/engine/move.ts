import { InputError } from "@/server/platform/errors";
import { appendTransitions, type Draft, type PackageRef } from "./append";
import type { WorkPackage } from "./board";
import { LEGAL_MOVES, type Lane, type LaneOrUnseeded } from "./lanes";
import type { Transition } from "./log";

export type { Transition };

export interface Move extends PackageRef {
  to: Lane;
  actor: string;
  reason?: string;
  /** Overrides the transition matrix and dependencies. Needs a reason. */
  force?: boolean;
  /** Where the review can be read. Leaving `in_review` needs this or a reason. */
  reviewRef?: string;
  /** Refuses, as a `CONFLICT`, if the package is in another lane by now. */
  expectedLane?: LaneOrUnseeded;
}

function refuseUnlessLegal({ id, lane, file, waitingFor }: WorkPackage, to: Lane): void {
  if (!file && to !== "canceled") throw new InputError(`${id} has no file in tasks/, so it can only be canceled.`);
  const legal = LEGAL_MOVES[lane];
  if (!legal.includes(to)) {
    const ways = legal.length > 0 ? `It can move to ${legal.join(", ")}` : "That lane is final";
    throw new InputError(`${id} cannot move from ${lane} to ${to}. ${ways}, unless the move is forced with a reason.`);
  }
  if (to === "claimed" && waitingFor.length > 0)
    throw new InputError(`${id} cannot be claimed: it waits for ${waitingFor.join(", ")}.`);
}

/** The package goes back to its implementer. With a reference, a move to `planned` counts from any lane. */
function isRejection(from: LaneOrUnseeded, to: Lane, reviewRef?: string): boolean {
  const wasHandedOver = ["for_review", "in_review", "approved", "done"].includes(from);
  return wasHandedOver ? ["planned", "claimed", "in_progress"].includes(to) : to === "planned" && Boolean(reviewRef);
}

function draftOf(from: LaneOrUnseeded, move: Move): Draft {
  const { to, force = false } = move;
  const [actor, reason, reviewRef] = [move.actor, move.reason, move.reviewRef].map((text) => text?.trim() || undefined);
  if (!actor) throw new InputError("A move needs an actor.");
  if (force && !reason) throw new InputError("A forced move needs a reason.");
  const approves = to === "approved" || to === "done";
  const reference = reviewRef ?? reason;
  const review = reference
    ? { reviewer: actor, verdict: approves ? "approved" : "changes_requested", reference }
    : undefined;
  if (!review && (from === "in_review" || (approves && from !== "approved"))) {
    throw new InputError(
      `Moving from ${from} to ${to} is a review's result, so it needs a reason or a review reference.`,
    );
  }
  // Without one, what depends on the package would wait for ever, in a lane that is final.
  if (to === "canceled" && !reason) throw new InputError("Canceling a package needs a reason.");
  return {
    to_lane: to,
    actor,
    force,
    reason: reason ?? null,
    ...(to === "canceled" && { reason_source: "operator" }),
    // Spec Kitty reads a package's latest one as the place of its feedback, and stops where that is no file.
    review_ref: null,
    source: reviewRef,
    ...(isRejection(from, to, reviewRef) && {
      feedback: [reason ?? "No reason was given.", reviewRef && `The review: ${reviewRef}`]
        .filter(Boolean)
        .join("\n\n"),
    }),
    ...(from === "in_review" && { review_result: review }),
    evidence: approves && review ? { review } : null,
  };
}

/** Appends one legal transition to the mission's status surface. Every refusal is an `InputError`. */
export async function movePackage(move: Move): Promise<Transition[]> {
  return appendTransitions(move, (work) => {
    if (move.expectedLane && work.lane !== move.expectedLane) {
      throw new InputError(
        `${work.id} has moved meanwhile: it is ${work.lane}, and not ${move.expectedLane}.`,
        "CONFLICT",
      );
    }
    if (!move.force) refuseUnlessLegal(work, move.to);
    return [draftOf(work.lane, move)];
  });
}

export interface Conclusion extends PackageRef, Required<Pick<Move, "actor" | "reason" | "reviewRef">> {
  approved: boolean;
  /** The package's `lastEventId` when its review began. */
  expectedLastEventId: string | null;
}

/** Takes a package from `for_review` or `in_review` to `approved` or `planned`, unless it has moved meanwhile. */
export async function concludeReview({ approved, expectedLastEventId, ...rest }: Conclusion): Promise<Transition[]> {
  return appendTransitions(rest, ({ id, lane, lastEventId }) => {
    if (lastEventId !== expectedLastEventId)
      throw new InputError(`${id} has moved since its review began, and is now ${lane}.`, "CONFLICT");
    if (lane !== "for_review" && lane !== "in_review")
      throw new InputError(`${id} is ${lane}, so it has no review to conclude.`, "CONFLICT");
    const opening =
      lane === "for_review"
        ? [draftOf(lane, { ...rest, to: "in_review", reason: undefined, reviewRef: undefined })]
        : [];
    return [...opening, draftOf("in_review", { ...rest, to: approved ? "approved" : "planned" })];
  });
}
