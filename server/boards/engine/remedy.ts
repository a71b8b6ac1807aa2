import type { Closing } from "./authority";
import type { Decision } from "./decide";
import type { FaultCode } from "./fault";

export type Block = Extract<Decision, { kind: "floor" | "stopped" | "fault" }>;

/** What gets a blocked mission going again. `look` is for a block that only a person can lift. */
export type Remedy = { kind: "repair" | "resume" | "look" } | ({ kind: "close" } & Closing);

const REPAIRABLE: FaultCode[] = [
  "COORDINATION_WORKTREE_UNMATERIALIZED",
  "COORDINATION_WORKTREE_EMPTY",
  "COORDINATION_BRANCH_DELETED",
  "STATUS_LOG_MISSING",
  "STATUS_LOG_UNREADABLE",
];

export function isBlock(decision: Decision): decision is Block {
  return decision.kind === "floor" || decision.kind === "stopped" || decision.kind === "fault";
}

export function remedyOf(block: Block): Remedy {
  if (block.kind === "stopped") return { kind: "resume" };
  if (block.kind === "fault") return { kind: REPAIRABLE.includes(block.fault.code) ? "repair" : "look" };
  return block.closing ? { kind: "close", ...block.closing } : { kind: "look" };
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function wordsOf(remedy: Remedy): string[] {
  switch (remedy.kind) {
    case "repair":
      return ["board", "repair"];
    case "resume":
      return ["next", "--result", "resume"];
    case "look":
      return ["board", "status"];
    case "close":
      return ["board", "move", remedy.wp, remedy.to, "--force", "--reason", remedy.reason];
  }
}

/** It works from any folder. */
export function commandOf(remedy: Remedy, { root, slug }: { root: string; slug: string }): string {
  return ["onus", ...wordsOf(remedy), "--mission", slug, "--repo", root].map(shellWord).join(" ");
}
