import type { Board, Logged, PackageFile, WorkPackage } from "./board";
import type { LaneOrUnseeded } from "./lanes";

/** The rules in the order in which they are tried. */
export type RuleId =
  | "merged"
  | "merged_unfinished"
  | "package_without_file"
  | "not_finalized"
  | "claimable"
  | "resume"
  | "awaiting_review"
  | "review_in_progress"
  | "all_done"
  | "all_ended"
  | "no_actionable_wp";

/** Its private field makes the type nominal, and only the type is exported: no other file can make one (CT-7). */
class Dispatch {
  readonly #work: PackageFile;

  constructor(
    readonly action: "implement" | "review",
    work: PackageFile,
    /** Why started work is handed out again. */
    readonly note: string | null = null,
  ) {
    this.#work = work;
  }

  get work(): PackageFile {
    return this.#work;
  }
}
export type { Dispatch };

export type Floor = "review_in_progress" | "no_actionable_wp";

/** The forced move that ends a package which nobody can work on any more. */
export interface Closing {
  wp: string;
  from: LaneOrUnseeded;
  to: "done" | "canceled";
  reason: string;
}

export type Ruling = { rule: RuleId; because: string } & (
  | { kind: "dispatch"; dispatch: Dispatch; /** No package is left to implement. */ allHandedOver: boolean }
  | { kind: "blocked"; floor: Floor; closing?: Closing }
  | { kind: "accept" | "done" | "no_board" }
);

function standing({ id, lane, waitingFor }: WorkPackage): string {
  if (lane === "planned") return `${id} waits for ${waitingFor.join(", ")}`;
  if (lane === "genesis") return `${id} has not been moved to planned`;
  return lane === "canceled" ? `${id} was canceled without an operator's reason` : `${id} is ${lane}`;
}

const idsOf = (packages: Logged[]): string => packages.map(({ id }) => id).join(", ");
/** A merge brought no work of a package in one of these. */
const UNBEGUN: LaneOrUnseeded[] = ["planned", "canceled"];

/** The one place where a board becomes a step and a work package. It is never told which step the run has issued. */
export function consultBoard({ finalized, merged, orphans, packages }: Board, agent: string | null): Ruling {
  const stuck = (rule: RuleId, because: string, closing?: Closing): Ruling => {
    const floor = rule === "review_in_progress" ? rule : "no_actionable_wp";
    return { kind: "blocked", floor, rule, because, closing };
  };
  const send = (rule: RuleId, dispatch: Dispatch, because: string): Ruling => {
    const allHandedOver = packages.every(({ lane }) => ["for_review", "approved", "done", "canceled"].includes(lane));
    return { kind: "dispatch", dispatch, allHandedOver, rule, because };
  };

  if (merged?.unfinished[0]) {
    const { id, lane } = merged.unfinished[0];
    const because = `The mission is merged, but its log leaves ${idsOf(merged.unfinished)} unfinished. Mark each as done if its work was merged, or else cancel it.`;
    const end: Pick<Closing, "to" | "reason"> = UNBEGUN.includes(lane)
      ? { to: "canceled", reason: "Left out of its merged mission" }
      : { to: "done", reason: "Merged with its mission" };
    return stuck("merged_unfinished", because, { wp: id, from: lane, ...end });
  }
  if (merged) return { kind: "done", rule: "merged", because: "The mission is merged, and every package has ended." };
  if (orphans[0]) {
    const { id, lane } = orphans[0];
    const because = `The log names ${idsOf(orphans)}, with no file in tasks/. Bring the file back, or cancel the package.`;
    return stuck("package_without_file", because, { wp: id, from: lane, to: "canceled", reason: "Its file is gone" });
  }
  if (!finalized)
    return {
      kind: "no_board",
      rule: "not_finalized",
      because: "There is no board until tasks.md and a package file exist.",
    };

  const planned = packages.filter(({ lane }) => lane === "planned");
  const claimable = planned.find(({ waitingFor }) => waitingFor.length === 0);
  if (claimable)
    return send(
      "claimable",
      new Dispatch("implement", claimable),
      `${claimable.id} is the first planned package that waits for no other.`,
    );

  const started = packages.filter(({ lane }) => lane === "claimed" || lane === "in_progress");
  const resumed = started.find(({ holder }) => holder === agent) ?? started[0];
  if (resumed) {
    const held = `${resumed.id}, held by ${resumed.holder}`;
    const note = `${planned.length > 0 ? "dependencies_not_satisfied" : "all_wps_in_progress"}: resuming ${held}`;
    return send("resume", new Dispatch("implement", resumed, note), `Nothing can be claimed, so ${held}, is resumed.`);
  }

  const waiting = packages.find(({ lane }) => lane === "for_review");
  if (waiting)
    return send(
      "awaiting_review",
      new Dispatch("review", waiting),
      `${waiting.id} is the first package that awaits review.`,
    );

  const reviews = packages
    .filter(({ lane }) => lane === "in_review")
    .map(({ id, holder }) => `${id} is in review with ${holder}`);
  if (reviews.length > 0) return stuck("review_in_progress", `${reviews.join("; ")}.`);

  if (packages.every(({ lane }) => lane === "done"))
    return { kind: "done", rule: "all_done", because: "Every package is done." };
  const open = packages.filter(({ ended }) => !ended);
  if (open.length === 0)
    return {
      kind: "accept",
      rule: "all_ended",
      because: "Every package is approved, done or canceled by an operator.",
    };
  return stuck("no_actionable_wp", `${open.map(standing).join("; ")}.`);
}

/** A ruling as plain data. */
export interface BoardAnswer {
  step: "implement" | "review" | "accept" | "done" | `blocked:${Floor}` | null;
  wpId: string | null;
  rule: RuleId;
  /** One sentence on why the rule fired. */
  because: string;
}

export function answerOf(ruling: Ruling): BoardAnswer {
  const { rule, because } = ruling;
  if (ruling.kind === "dispatch") return { step: ruling.dispatch.action, wpId: ruling.dispatch.work.id, rule, because };
  if (ruling.kind === "blocked") return { step: `blocked:${ruling.floor}`, wpId: null, rule, because };
  return { step: ruling.kind === "no_board" ? null : ruling.kind, wpId: null, rule, because };
}
