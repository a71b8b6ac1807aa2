import type { LabPackage } from "./lab-board";
import type { Moment } from "./timeline";

/** Such as `{ WP01: "claimed" }`. `rejected` is planned, after a review. */
type Moves = Record<string, LabPackage["lane"] | "rejected">;

const STORY: [issuedStep: string | null, says: string, moves?: Moves][] = [
  [null, "The mission is created. It has no run, and no packages."],
  ["discovery", "The run starts, and issues discovery."],
  ["specify", "The specification is written."],
  ["plan", "The plan is written."],
  [
    "tasks",
    "The work is split in three. WP03 depends on the others.",
    { WP01: "planned", WP02: "planned", WP03: "planned" },
  ],
  ["implement", "An agent claims WP01.", { WP01: "claimed" }],
  ["implement", "It starts on WP01, and a second agent on WP02.", { WP01: "in_progress", WP02: "in_progress" }],
  ["implement", "WP01 is handed over for review.", { WP01: "for_review" }],
  ["implement", "WP02 is handed over too.", { WP02: "for_review" }],
  ["review", "A reviewer takes WP01.", { WP01: "in_review" }],
  ["review", "The reviewer rejects WP01, and it goes back to planned.", { WP01: "rejected" }],
  ["review", "An agent mends WP01.", { WP01: "in_progress" }],
  ["review", "WP01 is handed over again.", { WP01: "for_review" }],
  ["review", "Reviewers hold both packages, and WP03 still waits for them.", { WP01: "in_review", WP02: "in_review" }],
  ["review", "Both are approved, which frees WP03.", { WP01: "approved", WP02: "approved" }],
  ["review", "An agent starts on WP03.", { WP03: "in_progress" }],
  ["review", "WP03 is handed over for review.", { WP03: "for_review" }],
  ["review", "WP03 is approved. Every package has ended.", { WP03: "approved" }],
  ["accept", "The run issues accept."],
  ["accept", "The mission is accepted, and every package is done.", { WP01: "done", WP02: "done", WP03: "done" }],
];

/** A made-up mission, from its first step to its last. */
export const LIFE: Moment[] = STORY.map(([issuedStep, says, moves = {}], place) => ({
  says,
  issuedStep,
  changed: Object.entries(moves).map(([id, lane]) => ({
    id,
    lane: lane === "rejected" ? "planned" : lane,
    dependencies: id === "WP03" ? ["WP01", "WP02"] : [],
    rejected: STORY.slice(0, place + 1).some(([, , earlier]) => earlier?.[id] === "rejected"),
  })),
}));
