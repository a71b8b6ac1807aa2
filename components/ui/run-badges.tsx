import type { ReactNode } from "react";
import { StatusBadge } from "./badge";
import { regressionTerms, verdictTerm, type RunOutcome } from "./vocabulary";

/** A run's verdict, with the regressions that the verdict does not speak of. */
export function RunBadges({ run }: { run: RunOutcome }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      {regressionTerms(run).map((term) => (
        <StatusBadge key={term.word} term={term} />
      ))}
      <StatusBadge term={verdictTerm(run)} />
    </span>
  );
}
