import type { ReactNode } from "react";
import type { Strength } from "@/server/engine/verdict/judgement";
import { StatusBadge } from "./badge";
import { STRENGTH_ORDER, STRENGTHS } from "./vocabulary";

/** What a satisfied provision rests on. Renders nothing for any other. */
export function StrengthBadge({
  strength,
  count,
}: {
  strength: Strength | null | undefined;
  count?: number;
}): ReactNode {
  if (!strength) return null;
  const term = STRENGTHS[strength];
  return (
    <span title={term.meaning} className="inline-flex">
      <StatusBadge term={count === undefined ? term : { ...term, word: `${count} ${term.word.toLowerCase()}` }} />
    </span>
  );
}

/** How many of these findings have each strength. */
export function StrengthCounts({ findings }: { findings: readonly { strength?: Strength | null }[] }): ReactNode {
  return STRENGTH_ORDER.map((strength) => {
    const count = findings.filter((each) => each.strength === strength).length;
    return count > 0 && <StrengthBadge key={strength} strength={strength} count={count} />;
  });
}
