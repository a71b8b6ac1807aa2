import type { ReactNode } from "react";
import { isLive } from "@/components/run/stages";
import { StatusBadge } from "@/components/ui/badge";
import { ProgressBar } from "@/components/ui/progress-bar";
import { APPLICABILITIES, STATUSES, STRENGTHS, type Term } from "@/components/ui/vocabulary";
import { ATTAINMENTS, countAttainments, taskSentence, type Attainment } from "@/server/audit/demonstration-events";
import { plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";

/** A suspicion is no violation yet, so it is not red. */
const LOOKS: Record<Attainment, Omit<Term, "word">> = {
  SUSPECTED: { ...STATUSES.VIOLATED, tone: "doubt" },
  CHALLENGED: STRENGTHS.CHALLENGED,
  TESTED: STRENGTHS.TESTED,
  NOT_APPLICABLE: APPLICABILITIES.NOT_APPLICABLE,
  WEAK: STATUSES.NOT_DEMONSTRATED,
  UNBOUND: { ...STATUSES.NOT_DEMONSTRATED, tone: "neutral" },
};

/** How far the work has come, and what it has come to. */
export function DemonstrationProgress({ run }: { run: RunDetail }): ReactNode {
  const { demonstration, stages } = run.record;
  if (!demonstration || demonstration.total === 0) return null;
  const { total, settled, task, halt } = demonstration;
  const isWorking = isLive(run) && stages.at(-1)?.stage === "DEMONSTRATION";
  const remarked = settled.filter(
    ({ attainment, remark }) =>
      remark && (attainment === "UNBOUND" || attainment === "TESTED" || attainment === "CHALLENGED"),
  );
  return (
    <div className="flex flex-col gap-2 border-t px-4 py-3">
      <ProgressBar
        label="Open requirements"
        done={settled.length}
        total={total}
        words={`${settled.length} of ${plural(total, "open requirement")} worked through`}
        aside={isWorking && task ? taskSentence(task) : halt && `It stopped early: ${halt}.`}
      />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {countAttainments(settled).map(({ attainment, words }) => (
          <StatusBadge key={attainment} term={{ ...LOOKS[attainment], word: words }} />
        ))}
      </div>
      {remarked.length > 0 && (
        <details>
          <summary className="w-fit text-accent">{plural(remarked.length, "remark")}</summary>
          <ul className="mt-1 flex flex-col gap-1 wrap-anywhere text-muted">
            {remarked.map(({ provision, attainment, remark }) => (
              <li key={refKey(provision)}>
                <span className="font-medium text-ink">{provision.label}</span>, {ATTAINMENTS[attainment]}: {remark}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
