import { groupBy, uniqueBy } from "@/server/platform/collections";
import type { Lane } from "./lanes";
import { actorName, type Transition } from "./log";

export interface HistoryRow extends Transition {
  actorName: string;
  /** False for a row that lost to a concurrent one, or left a lane that the package was no longer in. */
  applied: boolean;
}

export interface PackageStatus {
  lane: Lane;
  /** The implementer of a claimed or in-progress package, the reviewer of one in review. */
  holder: string | null;
  /** Approved, done, or canceled by an operator: what depends on it may start. */
  ended: boolean;
  /** The row that set the lane. */
  lastEventId: string;
  /** Oldest first. */
  history: HistoryRow[];
}

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
/** Spec Kitty compares the stamps as strings, although `Z` and `+00:00` both occur. */
const byStamp = (a: Transition, b: Transition): number => compare(a.at, b.at) || compare(a.event_id, b.event_id);
const isSeed = ({ actor }: Transition): boolean => typeof actor === "string" && actor.startsWith("migration:");

function isRollback({ from_lane, to_lane, review_ref }: Transition): boolean {
  const fromReview = from_lane === "in_review" || (from_lane === "for_review" && typeof review_ref === "string");
  return fromReview && ["planned", "claimed", "in_progress"].includes(to_lane);
}

/** By stamp, except that a slow clock cannot put the withdrawal of an approval before that approval. */
function inOrder(written: Transition[]): Transition[] {
  let ordered = written.toSorted(byStamp);
  written.forEach((departure, place) => {
    if (departure.from_lane !== "approved" || isSeed(departure)) return;
    const approval = written.slice(0, place).findLast((row) => row.to_lane === "approved");
    if (!approval || ordered.indexOf(departure) > ordered.indexOf(approval)) return;
    const later = new Set(written.slice(written.indexOf(approval) + 1));
    const upTo = ordered.slice(0, ordered.indexOf(approval) + 1);
    ordered = [
      ...upTo.filter((row) => !later.has(row)),
      ...upTo.filter((row) => later.has(row)),
      ...ordered.slice(upTo.length),
    ];
  });
  return ordered;
}

function applies(row: Transition, current: Transition): boolean {
  if (isRollback(current) && !isRollback(row) && row.at === current.at) return false;
  if (row.force || row.from_lane === current.to_lane) return true;
  return !isSeed(row) && (isRollback(row) || isSeed(current));
}

function isOperatorCancellation({ to_lane, reason, reason_source }: Transition): boolean {
  if (to_lane !== "canceled") return false;
  if (typeof reason_source === "string") return reason_source === "operator";
  return Boolean(reason?.trim()) && !/^(Force move to |move-task: )/.test(reason ?? "");
}

function holderOf(current: HistoryRow, history: HistoryRow[]): string | null {
  if (current.to_lane === "claimed" || current.to_lane === "in_review") return current.actorName;
  if (current.to_lane !== "in_progress") return null;
  // A reviewer who sends work back does not take it over.
  const taken = history
    .filter((row) => row.applied)
    .findLast((row) => row.to_lane === "claimed" || (row.to_lane === "in_progress" && row.from_lane === "planned"));
  return (taken ?? current).actorName;
}

export function reduceLog(rows: Transition[]): Map<string, PackageStatus> {
  const statuses = new Map<string, PackageStatus>();
  for (const [id, written] of groupBy(
    uniqueBy(rows, (row) => row.event_id),
    (row) => row.wp_id,
  )) {
    const history: HistoryRow[] = [];
    let current: HistoryRow | undefined;
    for (const row of inOrder(written)) {
      const entry = { ...row, actorName: actorName(row), applied: !current || applies(row, current) };
      history.push(entry);
      if (entry.applied) current = entry;
    }
    if (!current) continue;
    statuses.set(id, {
      lane: current.to_lane,
      holder: holderOf(current, history),
      ended: current.to_lane === "approved" || current.to_lane === "done" || isOperatorCancellation(current),
      lastEventId: current.event_id,
      history,
    });
  }
  return statuses;
}
