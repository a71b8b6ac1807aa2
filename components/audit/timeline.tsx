import type { ReactNode } from "react";
import { STAGES } from "@/components/run/stages";
import { groupBy } from "@/server/platform/collections";
import { EventRow } from "./event-row";
import type { TrailMoment } from "./moment";

export function phaseTitle(phase: TrailMoment["phase"]): string {
  if (!phase) return "Queue";
  return STAGES[phase.stage].label + (phase.epoch === null ? "" : ` · epoch ${phase.epoch}`);
}

function dayTitle({ at }: TrailMoment): string {
  return new Date(at).toLocaleDateString("en", { dateStyle: "full" });
}

interface TimelineProps {
  moments: TrailMoment[];
  ofRun: boolean;
  /** False for the events of a file, which have no address and take no notes. */
  stored?: boolean;
}

/** One run's events by pass and epoch, or everyone's by day. */
export function Timeline({ moments, ofRun, stored = true }: TimelineProps): ReactNode {
  const groups = groupBy(moments, (moment) => (ofRun ? String(moment.phase?.openedBy) : dayTitle(moment)));
  return [...groups].map(([key, group]) => (
    <div key={key}>
      <h2 className="border-t bg-subtle px-4 py-1.5 text-xs font-semibold">
        {group[0] && (ofRun ? phaseTitle(group[0].phase) : key)}
      </h2>
      <ol className="divide-y">
        {group.map((moment) => (
          <EventRow key={moment.hash} moment={moment} ofRun={ofRun} stored={stored} />
        ))}
      </ol>
    </div>
  ));
}
