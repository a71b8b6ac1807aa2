import type { EndState } from "@/server/audit/events";
import type { ImplementationStatus } from "@/server/engine/evidence/evidence";
import { passOrFail } from "@/server/engine/pass-or-fail";
import type { GateResult } from "@/server/engine/verdict/effects";
import { verdictSchema, type Verdict } from "@/server/engine/verdict/judgement";
import type { Plan } from "@/server/runs/plan";

/** All that the next step after a run depends on. */
export interface Situation {
  kind: Plan["kind"];
  /** BROKEN is a trail that fails its check, and REFUSED a failure that lies in what the user gave. */
  ending: EndState | "REFUSED" | "BROKEN";
  /** Without a verdict or a gate's result, how the implementation fared. */
  result: Verdict | GateResult | ImplementationStatus | null;
  regression: "NONE" | "LOST_EVIDENCE" | "VIOLATION";
  /** A project at a git URL has no checkout, so its change is a PATCH. */
  change: "NONE" | "ON_OFFER" | "PATCH" | "APPLIED";
  /** The change's edits to tests, manifests and rules. */
  proposal: "NONE" | "WAITING" | "ACCEPTED";
  /** COMMAND is a run whose agent was given on the command line, and COMMIT one that judged a commit. */
  origin: "HERE" | "COMMAND" | "COMMIT" | "IMPORTED";
  isStale: boolean;
  /** A demonstration has work to go on with. */
  isUnfinished: boolean;
}

export type Action =
  | "APPLY"
  | "DOWNLOAD_PATCH"
  | "REPEAT"
  | "EDIT_REQUEST"
  | "NEW_RUN"
  | "REVIEW_PROPOSAL"
  | "SHOW_FINDINGS"
  | "SHOW_GATE"
  | "OPEN_BOARD"
  | "OPEN_MATRIX"
  | "OPEN_PROJECT"
  | "OPEN_SETTINGS";

export interface RunStep {
  text: string;
  /** The first is the step itself. */
  actions: [Action, ...Action[]];
}

const step = (text: string, ...actions: RunStep["actions"]): RunStep => ({ text, actions });

const isTyped = ({ kind }: Situation): boolean => kind === "change" || kind === "question" || kind === "general";

function again(situation: Situation, cause: string, ...others: Action[]): RunStep {
  const { origin, isUnfinished } = situation;
  if (origin !== "COMMAND")
    return step(`${cause} ${isUnfinished ? "Resume it" : "Run it again"}.`, "REPEAT", ...others);
  const text = `${cause} Its agent was given on the command line, so start it again from there, or choose another coder.`;
  return step(text, isTyped(situation) ? "EDIT_REQUEST" : "OPEN_MATRIX", ...others);
}

function afterNoEnd(situation: Situation): RunStep | null {
  switch (situation.ending) {
    case "FINISHED":
      return null;
    case "BROKEN":
      return again({ ...situation, isUnfinished: false }, "Nothing can rest on a run whose trail is broken.");
    case "CANCELLED":
    case "INTERRUPTED":
      return again(situation, "This run stopped before its end.");
    case "FAILED":
      return again(situation, "Mend the cause above.");
    case "REFUSED":
      return isTyped(situation)
        ? step("Mend the cause above, in the request or in the project.", "EDIT_REQUEST")
        : again(situation, "Mend the cause above.", "OPEN_SETTINGS");
  }
}

function afterDemonstration(situation: Situation): RunStep {
  const { change, isUnfinished } = situation;
  if (change === "ON_OFFER" || change === "PATCH")
    return step("Accept or reject each item that it proposes.", "REVIEW_PROPOSAL");
  if (isUnfinished) return again(situation, "There is work left.");
  return step("The matrix shows what is still undecided.", "OPEN_MATRIX");
}

function afterGate({ result }: Situation): RunStep {
  if (result === "PASS")
    return step("Nothing here holds the change back. See where the project stands.", "OPEN_PROJECT");
  return result === "NEEDS_APPROVAL"
    ? step("Have a maintainer read what changed, and approve the pull request.", "SHOW_GATE")
    : step("Mend what got worse, and then run the gate again.", "SHOW_GATE");
}

function hasPassed({ result, regression }: Situation): boolean {
  if (regression !== "NONE") return false;
  // A plain change has no verdict, and passes by the project's own build and tests.
  return (
    result === "VERIFIED" || passOrFail(verdictSchema.options.find((each) => each === result) ?? null, 0) === "PASSED"
  );
}

function waysToTake({ change }: Situation): Action[] {
  if (change === "PATCH") return ["DOWNLOAD_PATCH"];
  return change === "ON_OFFER" ? ["APPLY"] : [];
}

const UNDECIDED: Partial<Record<NonNullable<Situation["result"]>, string>> = {
  "EVIDENCE CONFLICT": "Two pieces of evidence disagree. Find which is wrong, and mend it.",
  "NORMATIVE AMBIGUITY": "A label names several provisions. Say which one is meant.",
};

function afterJudgement(situation: Situation): RunStep {
  const { kind, result, regression, change, proposal } = situation;
  const [take] = waysToTake(situation);
  const review: Action[] = take && proposal === "WAITING" ? ["REVIEW_PROPOSAL"] : [];
  if (result === "NOT COMPLIANT" || regression === "VIOLATION") {
    return take && kind === "change"
      ? step(
          "Mend the change where it breaks the standard, and have it judged again.",
          "SHOW_FINDINGS",
          "EDIT_REQUEST",
          ...review,
        )
      : step(
          "Mend the code where it breaks the standard, or ask for a change that does.",
          "SHOW_FINDINGS",
          "NEW_RUN",
          ...review,
        );
  }
  if (regression === "LOST_EVIDENCE")
    return step("Restore the evidence that the change loses.", "SHOW_FINDINGS", ...review);
  if (hasPassed(situation)) {
    if (!take) {
      const text =
        change === "APPLIED" ? "Your checkout has the change. Commit it, and see" : "Nothing here needs mending. See";
      return step(`${text} where the project stands.`, "OPEN_PROJECT");
    }
    const how = take === "APPLY" ? "Apply it to your checkout." : "Take its patch to your own clone.";
    return step(
      `The change passed. ${how}${review.length > 0 ? " Its own tests and rules are yet to be reviewed." : ""}`,
      take,
      ...review,
    );
  }
  if (review.length > 0)
    return step("Review the change's own tests and rules, which do not count yet.", "REVIEW_PROPOSAL");
  if (result === "UNVERIFIED" || result === "COMPLIANT BUT IMPLEMENTATION UNVERIFIED")
    return step("Make the project's build and tests pass, or set their commands.", "SHOW_FINDINGS", "OPEN_SETTINGS");
  if (result === "COMPLIANCE NOT DEMONSTRATED") {
    // Accepted tests seldom decide a whole standard, and are worth having all the same.
    if (take && kind === "verify" && proposal === "ACCEPTED")
      return step("Keep the tests that were accepted. Then settle what is still undecided.", take, "SHOW_FINDINGS");
    return step("Settle what is undecided. Each gap says what it lacks.", "SHOW_FINDINGS", "OPEN_MATRIX");
  }
  const doubt = result && UNDECIDED[result];
  if (doubt) return step(doubt, "SHOW_FINDINGS");
  return kind === "change"
    ? step("Nothing was changed or judged. Give a change, or name a provision.", "EDIT_REQUEST")
    : step("Nothing was judged. See what the project lacks.", "OPEN_PROJECT");
}

/** What a person should do once a run has ended. The first case that holds decides. */
export function nextStepAfter(situation: Situation): RunStep {
  const { kind, origin, proposal, isStale } = situation;
  if (origin === "IMPORTED")
    return step("This run was made elsewhere. See where the project stands here.", "OPEN_PROJECT");
  const stopped = afterNoEnd(situation);
  if (stopped) return stopped;
  if (kind === "question" || kind === "general") return step("To have the code judged, ask for a change.", "NEW_RUN");
  if (kind === "demonstrate") return afterDemonstration(situation);
  // A lane is not the checkout, and its board knows whether the review still holds.
  if (kind === "review") {
    const review: Action[] = proposal === "WAITING" ? ["REVIEW_PROPOSAL"] : [];
    return step("The board says what this mission needs next.", "OPEN_BOARD", ...review);
  }
  if (origin === "COMMIT") return step("This run judged a commit. See where the checkout stands.", "OPEN_PROJECT");
  if (isStale)
    return again(
      situation,
      "The project has changed since this run.",
      ...(kind !== "gate" && hasPassed(situation) ? waysToTake(situation) : []),
    );
  return kind === "gate" ? afterGate(situation) : afterJudgement(situation);
}
