import type { Position } from "@/server/engine/verdict/position";
import type { EpochRecord } from "./run-record";

/** What would hold once a person accepts a change's edits to its tests, manifests and rules. */
export interface Proposal {
  /** By their paths in the repository. */
  files: string[];
  constraints: Position[];
}

/** The edits that the verdict was reached without. */
export function filesAwaitingReview({ restored, checks }: Pick<EpochRecord, "restored" | "checks">): string[] {
  const held = checks.flatMap(({ awaitsReview = [] }) => awaitsReview);
  return [...new Set([...(restored?.restored ?? []), ...(restored?.leftOut ?? []), ...held])];
}

export function proposalOf(epoch: EpochRecord | undefined): Proposal | null {
  const proposed = epoch?.others.find(({ tree }) => tree === "PROPOSED");
  return epoch && proposed ? { files: filesAwaitingReview(epoch), constraints: proposed.positions } : null;
}
