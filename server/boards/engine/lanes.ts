export const TOPOLOGIES = ["single_branch", "coord", "lanes_with_coord", "lanes"] as const;
export type Topology = (typeof TOPOLOGIES)[number];

/** On these the status log lies in a worktree of its own, and the primary checkout's copy is stale. */
export function isCoordinated(topology: Topology): boolean {
  return topology === "coord" || topology === "lanes_with_coord";
}

export const SURFACES = ["materialized", "unmaterialized", "empty", "deleted"] as const;
export type SurfaceState = (typeof SURFACES)[number];

export const LANES = [
  "planned",
  "claimed",
  "in_progress",
  "for_review",
  "in_review",
  "approved",
  "done",
  "blocked",
  "canceled",
] as const;
export type Lane = (typeof LANES)[number];
/** A package with no transition is unseeded, which the log calls `genesis`. */
export type LaneOrUnseeded = Lane | "genesis";

/** Binds writers only. Real logs hold other edges, so reading never enforces it. */
export const LEGAL_MOVES: Record<LaneOrUnseeded, readonly Lane[]> = {
  genesis: ["planned", "canceled"],
  planned: ["claimed", "blocked", "canceled"],
  claimed: ["in_progress", "blocked", "canceled"],
  in_progress: ["for_review", "approved", "planned", "blocked", "canceled"],
  for_review: ["in_review", "blocked", "canceled"],
  in_review: ["approved", "done", "in_progress", "planned", "blocked", "canceled"],
  approved: ["done", "in_progress", "planned", "blocked", "canceled"],
  blocked: ["in_progress", "canceled"],
  done: [],
  canceled: [],
};

export const PLANNING_STEPS = ["discovery", "specify", "plan", "tasks"] as const;
export type PlanningStep = (typeof PLANNING_STEPS)[number];
export const STEPS = [...PLANNING_STEPS, "implement", "review", "accept"] as const;
export type Step = (typeof STEPS)[number];
