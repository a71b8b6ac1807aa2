import type { ReactNode } from "react";
import { STAGES } from "@/components/run/stages";
import { groupBy } from "@/server/base/collections";
import { EventRow } from "./event-row";
import type { TrailMoment } from "./moment";

function phaseTitle({ phase }: TrailMoment): string {
  if (!phase) return "Queue";
  return STAGES[phase.stage].label + (phase.epoch === null ? "" : ` · epoch ${phase.epoch}`);
}

function dayTitle({ at }: TrailMoment): string {
  return new Date(at).toLocaleDateString("en", { dateStyle: "full" });
}

/** One run's events by pass and epoch, or everyone's by day. */
export function Timeline({ moments, ofRun }: { moments: TrailMoment[]; ofRun: boolean }): ReactNode {
  const groups = groupBy(moments, (moment) => (ofRun ? String(moment.phase?.openedBy) : dayTitle(moment)));
  return [...groups].map(([key, group]) => (
    <div key={key}>
      <h2 className="border-t bg-subtle px-4 py-1.5 text-xs font-semibold">
        {group[0] && (ofRun ? phaseTitle(group[0]) : key)}
      </h2>
      <ol className="divide-y">
        {group.map((moment) => (
          <EventRow key={moment.hash} moment={moment} numbered={ofRun} />
        ))}
      </ol>
    </div>
  ));
}
