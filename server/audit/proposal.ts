import { examinedIn, positionsOf, type Position } from "@/server/engine/verdict/position";
import { Bindings } from "@/server/projects/config/bindings";
import { refKey } from "@/server/standards/provision-ref";
import type { EpochRecord, RunRecord } from "./run-record";

/** What would hold once a person accepts a change's edits to its tests, manifests and rules. */
export interface Proposal {
  /** By their paths in the repository. */
  files: string[];
  constraints: Position[];
}

/** The edits that the verdict was reached without. */
export function filesAwaitingReview({ restored, checks }: Pick<EpochRecord, "restored" | "checks">): string[] {
  const held = checks.flatMap(({ awaitsReview = [] }) => awaitsReview);
  const undone = [restored?.restored, restored?.leftOut, restored?.annotated].flatMap((paths) => paths ?? []);
  return [...new Set([...undone, ...held])];
}

export function proposalOf(epoch: EpochRecord | undefined): Proposal | null {
  const proposed = epoch?.others.find(({ tree }) => tree === "PROPOSED");
  return epoch && proposed ? { files: filesAwaitingReview(epoch), constraints: proposed.positions } : null;
}

/** Where each provision stands on the judged tree. A watched one has no finding, so its status is read from the evidence. */
export function judgedIn({ set, watched, bindings }: RunRecord, epoch: EpochRecord): Map<string, Position> {
  const findings = new Map(
    epoch.findings.map(({ provision, status, strength = null }) => [refKey(provision), { status, strength }]),
  );
  const positions = positionsOf(examinedIn(set, watched), { bindings: new Bindings(bindings, []), set }, epoch);
  return new Map(positions.map((each) => [refKey(each), { ...each, ...findings.get(refKey(each)) }]));
}
