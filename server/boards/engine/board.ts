import type { LaneOrUnseeded } from "./lanes";
import type { Transition } from "./log";
import { reduceLog, type PackageStatus } from "./reduce";

/** What `tasks/WP*.md` and `lanes.json` say of a work package. */
export interface PackageFile {
  id: string;
  title: string;
  dependencies: string[];
  /** Absolute. */
  file: string;
  /** The absolute path of its lane worktree, where that exists. */
  worktree: string | null;
}

export interface WorkPackage extends PackageFile, Omit<PackageStatus, "lane" | "lastEventId"> {
  lane: LaneOrUnseeded;
  /** The dependencies that have not ended, unknown ones included. */
  waitingFor: string[];
  /** The row that set the lane. Null while unseeded. */
  lastEventId: string | null;
}

export type Logged = Pick<WorkPackage, "id" | "lane">;

export interface Board {
  /** `tasks.md` and at least one package file exist. */
  finalized: boolean;
  /** Set for a merged mission, which is judged by its log alone: the logged packages that have not ended. */
  merged: { unfinished: Logged[] } | null;
  packages: WorkPackage[];
  /** Logged, not canceled, and without a file. */
  orphans: Logged[];
}

export interface Plan {
  files: PackageFile[];
  hasTaskList: boolean;
}

export const isFinalized = ({ files, hasTaskList }: Plan): boolean => hasTaskList && files.length > 0;

export function boardOf(plan: Plan, rows: Transition[], merged = false): Board {
  const { files } = plan;
  const statuses = reduceLog(rows);
  const logged = (keeps: (status: PackageStatus, id: string) => boolean): Logged[] =>
    [...statuses].filter(([id, status]) => keeps(status, id)).map(([id, { lane }]) => ({ id, lane }));
  return {
    finalized: isFinalized(plan),
    merged: merged ? { unfinished: logged(({ ended }) => !ended) } : null,
    packages: files.map((file) => ({
      ...file,
      ...(statuses.get(file.id) ?? { lane: "genesis", holder: null, ended: false, lastEventId: null, history: [] }),
      waitingFor: file.dependencies.filter((id) => !statuses.get(id)?.ended),
    })),
    orphans: logged(({ lane }, id) => lane !== "canceled" && !files.some((file) => file.id === id)),
  };
}

/** A board's packages, and those that only its log names, whose `file` is empty. */
export function movablePackages(plan: Plan, rows: Transition[]): WorkPackage[] {
  const ids = new Set(rows.map(({ wp_id }) => wp_id));
  for (const { id } of plan.files) ids.delete(id);
  const fileless = [...ids].map((id) => ({ id, title: id, dependencies: [], file: "", worktree: null }));
  return boardOf({ ...plan, files: [...plan.files, ...fileless] }, rows).packages;
}

export interface Progress {
  total_wps: number;
  done_wps: number;
  approved_wps: number;
  in_progress_wps: number;
  planned_wps: number;
  for_review_wps: number;
  weighted_percentage: number;
}

const WEIGHTS: Partial<Record<LaneOrUnseeded, number>> = {
  claimed: 5,
  in_progress: 30,
  for_review: 60,
  in_review: 70,
  approved: 80,
  done: 100,
};

export function progressOf({ packages }: Board): Progress | null {
  if (packages.length === 0) return null;
  const count = (...lanes: LaneOrUnseeded[]): number => packages.filter(({ lane }) => lanes.includes(lane)).length;
  const weight = packages.reduce((sum, { lane }) => sum + (WEIGHTS[lane] ?? 0), 0);
  return {
    total_wps: packages.length,
    done_wps: count("done"),
    approved_wps: count("approved"),
    in_progress_wps: count("claimed", "in_progress"),
    planned_wps: count("planned"),
    for_review_wps: count("for_review", "in_review"),
    weighted_percentage: Math.round((weight / packages.length) * 10) / 10,
  };
}
