import type { ReactNode } from "react";
import { StatusBadge } from "./badge";
import { regressionTerm, verdictTerm, type RunOutcome } from "./vocabulary";

/** A run's verdict, with the regressions that the verdict does not speak of. */
export function RunBadges({ run }: { run: RunOutcome }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      {run.regressions > 0 && <StatusBadge term={regressionTerm(run.regressions)} />}
      <StatusBadge term={verdictTerm(run)} />
    </span>
  );
}
