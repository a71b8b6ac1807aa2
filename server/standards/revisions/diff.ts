import type { Provision } from "../document";
import { labelKey, type Standard } from "../standard";
import { normativeOf, pairProvisions, type Pair } from "./pair";

export interface RevisionDiff {
  added: Provision[];
  removed: Provision[];
  /** Other words, or another force. */
  changed: Pair[];
  /** The same words under another label, or in another section. */
  moved: Pair[];
  unchanged: number;
}

function hasMoved({ before, after }: Pair): boolean {
  return labelKey(before.label) !== labelKey(after.label) || before.section !== after.section;
}

/** Of the normative provisions. Each lands in exactly one of the five. */
export function diffRevisions(from: Standard, to: Standard): RevisionDiff {
  const pairs = pairProvisions(from, to);
  const olds = new Set(pairs.map(({ before }) => before));
  const nexts = new Set(pairs.map(({ after }) => after));
  const changed = pairs.filter(({ likeness }) => likeness === "CHANGED");
  const moved = pairs.filter((pair) => pair.likeness !== "CHANGED" && hasMoved(pair));
  return {
    added: normativeOf(to).filter((provision) => !nexts.has(provision)),
    removed: normativeOf(from).filter((provision) => !olds.has(provision)),
    changed,
    moved,
    unchanged: pairs.length - changed.length - moved.length,
  };
}
