import { Equal } from "lucide-react";
import type { ReactNode } from "react";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import type { GateChange } from "@/server/engine/verdict/effects";
import { causeOf } from "@/server/engine/verdict/gate-report";
import { groupBy } from "@/server/platform/collections";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "../not-reached";
import { CauseCard } from "./cause-card";
import { TotalsPanel } from "./totals-panel";

/** As in the text report, changes that share a failing test's message have one cause. */
function causeKey(change: GateChange): string {
  const { effect, summary, message } = causeOf(change);
  return `${effect} ${message || summary}`;
}

export function GateTab({ run }: { run: RunDetail }): ReactNode {
  const { gate, set } = run.record;
  if (!gate) return <NotReached run={run} what="result" />;
  const { changes, result, totals } = gate;
  const namesStandards =
    Boolean(set?.parts) || changes.some(({ provision }) => provision.standard.id !== set?.standard.id);
  return (
    <div className="flex flex-col gap-4">
      <Panel
        title="What changed"
        count={changes.length || undefined}
        className="overflow-hidden"
        description={
          changes.length > 0 &&
          "Worst first. The new source is tried with the base's tests and rules, and then with its own."
        }
      >
        {changes.length === 0 && (
          <EmptyState icon={Equal} title="No requirement changed">
            Nothing was broken, dropped or waived, and nothing was gained.
          </EmptyState>
        )}
        <LongList items={[...groupBy(changes, causeKey)]} first={10}>
          {([key, alike]) => (
            <CauseCard key={key} changes={alike} namesStandards={namesStandards} isSettled={result === "PASS"} />
          )}
        </LongList>
      </Panel>
      <TotalsPanel projectId={run.project.id} totals={totals} />
    </div>
  );
}
