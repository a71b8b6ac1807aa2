import { listSome } from "@/server/platform/words";
import type { Topology } from "../engine/lanes";
import { viewMission, type Envelope, type MissionView, type WorkPackage } from "../engine/missions";
import { reduceLog } from "../engine/reduce";
import { checkBoard, isRejection, labPackage, stepSchema, type CheckedBoard } from "./lab-board";
import type { Moment } from "./timeline";

/** Earlier moves are all taken in the first moment. */
export const MAX_MOVES = 2000;

/** A real mission, as far as a lab can hold it. */
export interface FollowedMission {
  title: string;
  topology: Topology | null;
  query: Envelope;
  advance: Envelope;
  /** Why its answers may not be a lab's: what it has, and a lab's board leaves out. */
  apart: string;
  now: CheckedBoard;
  /** Oldest first. Empty where there is no board. */
  history: Moment[];
  titles: Record<string, string>;
}

function whatSetsApart({ fault, answer, run, packages, advance }: MissionView): string {
  if (fault || !answer) return fault?.message ?? "Its board cannot be read.";
  const { rule, because } = answer;
  if (rule === "merged" || rule === "merged_unfinished") return `${because} The four are not merged.`;
  if (run?.blockedReason) return `Its run is stopped: ${run.blockedReason} The four have runs of their own.`;
  if (rule === "package_without_file") return `${because} The four hold only the packages that have a file.`;
  if (rule === "not_finalized" && packages.length > 0) return `${because} The four always have a tasks.md.`;
  if (run && run.issuedStep === null)
    return run.completedSteps.includes("accept")
      ? "Its run is over, since it has been accepted. The four hold only the step that a run has issued."
      : "Its run is between two steps. The four hold only the step that a run has issued.";
  if (advance.guard_failures.length > 0 && rule === "not_finalized")
    return `${advance.guard_failures.join(". ")}. The four always have spec.md, plan.md and tasks.md.`;
  const ids = new Set(packages.map(({ id }) => id));
  const gone = packages.flatMap(({ dependencies, waitingFor }) =>
    dependencies.filter((id) => !ids.has(id) && !waitingFor.includes(id)),
  );
  if (gone.length === 0) return because;
  return `Its log cancels ${listSome([...new Set(gone)])}, with no file in tasks/. On the four, what depends on such a package still waits.`;
}

/** By time, but a slow clock never puts one of a package's moves before an earlier one. */
function movesOf(work: WorkPackage): { time: number; reviewed: boolean; moment: Omit<Moment, "issuedStep"> }[] {
  let [time, rejected] = [0, false];
  return work.history
    .filter(({ applied }) => applied)
    .map((row) => {
      const { to_lane: lane, from_lane, at, actorName } = row;
      time = Math.max(time, Date.parse(at) || 0);
      rejected ||= isRejection(row);
      const ended = reduceLog([row]).get(work.id)?.ended ?? false;
      const verb = isRejection(row) ? `sends ${work.id} back` : `moves ${work.id}`;
      const says = `${actorName.slice(0, 80).toWellFormed()} ${verb} to ${lane.replace("_", " ")}.`;
      const changed = [labPackage({ ...work, lane, ended }, rejected)];
      return {
        time,
        reviewed: lane === "in_review" || from_lane === "for_review" || rejected,
        moment: { says, at, changed },
      };
    });
}

/** The log does not record the run's step. It is taken to be implement until the first review, and review from then on. */
function historyOf(packages: WorkPackage[]): Moment[] {
  const moves = packages.flatMap(movesOf).sort((one, other) => one.time - other.time);
  const firstReview = moves.findIndex(({ reviewed }) => reviewed);
  const stepAt = (place: number): string => (firstReview >= 0 && place >= firstReview ? "review" : "implement");
  const moments = moves.map(({ moment }, place) => ({ ...moment, issuedStep: stepAt(place) }));
  const early = moments.splice(0, Math.max(0, moments.length - MAX_MOVES));
  const unseeded = packages.map((work) => labPackage({ ...work, lane: "genesis" }, false));
  const standing = new Map([...unseeded, ...early.flatMap(({ changed }) => changed)].map((work) => [work.id, work]));
  const says = early.length > 0 ? `Only the last ${MAX_MOVES} moves are shown.` : "No move has been logged yet.";
  return [{ says, changed: [...standing.values()], issuedStep: early.at(-1)?.issuedStep ?? "tasks" }, ...moments];
}

/** The mission is only read. */
export async function followedMission(root: string, slug: string): Promise<FollowedMission> {
  const view = await viewMission(root, slug);
  const { title, topology, query, advance, fault, packages, issuedStep } = view;
  const now: CheckedBoard = fault
    ? { board: null, problem: fault.message }
    : checkBoard({
        packages: packages.map((work) => labPackage(work, work.history.some(isRejection))),
        issuedStep: stepSchema.safeParse(issuedStep).data ?? null,
        surface: "materialized",
      });
  const shown = now.board ? packages : [];
  return {
    ...{ title, topology, query, advance, now },
    apart: whatSetsApart(view),
    history: shown.length > 0 ? historyOf(shown) : [],
    titles: Object.fromEntries(shown.map((work) => [work.id, work.title])),
  };
}
