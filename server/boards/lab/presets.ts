import type { LabBoard, LabPackage } from "./lab-board";

export const PRESET_IDS = ["rejected", "coord", "in-review", "wall", "unmaterialized", "deleted"] as const;
export type PresetId = (typeof PRESET_IDS)[number];

type Place = [lane: LabPackage["lane"], dependencies?: string[], rejected?: boolean];

function board(issuedStep: string, places: Place[], surface: LabBoard["surface"] = "materialized"): LabBoard {
  const packages = places.map(([lane, dependencies = [], rejected = false], index) => ({
    id: `WP0${index + 1}`,
    lane,
    dependencies,
    rejected,
  }));
  return { packages, issuedStep, surface };
}

const READY: Place[] = [["approved"], ["planned", ["WP01"]], ["planned", ["WP02"]]];

export const PRESETS: Record<PresetId, { name: string; story: string; board: LabBoard }> = {
  rejected: {
    name: "Rejected package",
    story: "The run has issued review, and the reviewer has sent WP01 back to planned.",
    board: board("review", [["planned", [], true], ["for_review"], ["approved"]]),
  },
  coord: {
    name: "Coord dispatch",
    story: "WP02 is ready. On a coordinated topology, only the coordination surface says so.",
    board: board("implement", READY),
  },
  "in-review": {
    name: "All in review",
    story: "A reviewer holds every package, so nothing can be handed out.",
    board: board("review", [["in_review"], ["in_review"], ["in_review"]]),
  },
  wall: {
    name: "Dependency wall",
    story: "WP01 is blocked, and the planned packages wait for it.",
    board: board("implement", [["blocked"], ["planned", ["WP01"]], ["planned", ["WP02"]]]),
  },
  unmaterialized: {
    name: "Unmaterialized surface",
    story: "The coordination branch exists, but its worktree does not, as in a fresh clone.",
    board: board("implement", READY, "unmaterialized"),
  },
  deleted: {
    name: "Deleted branch",
    story: "The coordination branch is gone, and so is its worktree.",
    board: board("implement", READY, "deleted"),
  },
};
