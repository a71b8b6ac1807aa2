import { diffWords } from "diff";
import { useMemo, type ReactNode } from "react";

/** Past this many edits, two texts are shown whole, since comparing them costs their product. */
const MAX_EDITS = 500;

export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(
    () =>
      diffWords(before, after, { maxEditLength: MAX_EDITS }) ?? [
        { value: before, added: false, removed: true },
        { value: after, added: true, removed: false },
      ],
    [before, after],
  );
  return parts.map(({ value, added, removed }, index) => {
    if (added)
      return (
        <ins key={index} className="rounded-xs bg-good/15 decoration-good underline-offset-4">
          {value}
        </ins>
      );
    if (removed)
      return (
        <del key={index} className="mr-0.5 rounded-xs bg-bad/15 decoration-bad">
          {value}
        </del>
      );
    return value;
  });
}
