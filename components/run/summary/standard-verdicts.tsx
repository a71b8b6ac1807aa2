import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { verdictTerm } from "@/components/ui/vocabulary";
import { countLostEvidence } from "@/server/engine/pass-or-fail";
import type { RunDetail } from "@/server/runs/read-runs";

/** Where a run judged several standards, the verdict on each, the worst first. */
export function StandardVerdicts({ run: { state, record } }: { run: RunDetail }): ReactNode {
  const parts = record.verdict?.parts ?? [];
  if (parts.length < 2) return null;
  return (
    <ul aria-label="By standard" className="divide-y border-t">
      {parts.map(({ standard, setId, verdict, tally }) => {
        const found = record.epochs.at(-1)?.regressions.filter((each) => each.standard.id === standard.id) ?? [];
        return (
          <li key={`${standard.id} ${setId}`} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
            <span className="min-w-32 font-medium wrap-anywhere">
              {standard.id} {standard.revision}
            </span>
            <span className="flex-1 whitespace-nowrap text-muted">
              {tally.satisfied} of {tally.required} satisfied
            </span>
            <StatusBadge
              term={verdictTerm({ state, verdict, regressions: found.length, lostEvidence: countLostEvidence(found) })}
            />
          </li>
        );
      })}
    </ul>
  );
}
