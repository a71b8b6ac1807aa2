"use client";

import dynamic from "next/dynamic";
import type { ComponentType, ReactNode } from "react";
import { Loading } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useUrlState } from "@/components/ui/use-url-state";
import type { RunDetail } from "@/server/runs/read-runs";
import { ActivityTab } from "./activity/activity-tab";
import { hasActivity } from "./activity/passes";
import { AnswerTab } from "./answer/answer-tab";
import { AuditTab } from "./audit-tab";
import { ConstraintsTab } from "./constraints/constraints-tab";
import { EvidenceTab } from "./constraints/evidence-tab";
import { GateTab } from "./gate/gate-tab";
import { PacketTab } from "./packet/packet-tab";
import { ReportTab } from "./report-tab";
import { showTab, type TabId } from "./selection";
import { hasPacket, isGate, judgesSource } from "./stages";

// The graph and diff libraries load with their tabs.
const ClosureTab = dynamic(async () => (await import("./closure/closure-tab")).ClosureTab, {
  loading: () => <Loading />,
});
const ChangeTab = dynamic(async () => (await import("./change/change-tab")).ChangeTab, { loading: () => <Loading /> });

interface RunTab {
  id: TabId;
  label: string;
  Content: ComponentType<{ run: RunDetail }>;
  /** Left out, every run has the tab. */
  shows?: (run: RunDetail) => boolean;
  count?: (run: RunDetail) => number | undefined;
}

const RECORD_TABS: RunTab[] = [
  { id: "audit", label: "Audit", Content: AuditTab, count: ({ chain }) => chain.length },
  { id: "report", label: "Report", Content: ReportTab },
];

/** A gate has no request to close over, no verdict on its constraints, and no change to apply. */
const GATE_TABS: RunTab[] = [
  { id: "gate", label: "Changes", Content: GateTab, count: ({ record }) => record.gate?.changes.length || undefined },
  ...RECORD_TABS,
];

const TABS: RunTab[] = [
  {
    id: "answer",
    label: "Answer",
    Content: AnswerTab,
    shows: (run) => !judgesSource(run) || Boolean(run.record.report?.answer),
  },
  {
    id: "activity",
    label: "Activity",
    Content: ActivityTab,
    shows: hasActivity,
    count: ({ stepCount }) => stepCount || undefined,
  },
  { id: "packet", label: "Packet", Content: PacketTab, shows: hasPacket },
  { id: "closure", label: "Closure", Content: ClosureTab, shows: hasPacket },
  {
    id: "constraints",
    label: "Constraints",
    Content: ConstraintsTab,
    shows: hasPacket,
    count: ({ record }) => record.set?.constraints.length,
  },
  { id: "evidence", label: "Evidence", Content: EvidenceTab, shows: (run) => judgesSource(run) && !hasPacket(run) },
  {
    id: "change",
    label: "Change",
    Content: ChangeTab,
    shows: judgesSource,
    count: ({ record }) => record.epochs.at(-1)?.changes.length || undefined,
  },
  ...RECORD_TABS,
];

function defaultTab(run: RunDetail): TabId {
  if (isGate(run)) return "gate";
  if (hasActivity(run) && run.state !== "FINISHED") return "activity";
  if (!judgesSource(run)) return "answer";
  return hasPacket(run) ? "constraints" : "evidence";
}

export function RunTabs({ run }: { run: RunDetail }): ReactNode {
  const [chosen] = useUrlState("tab");
  const tabs = isGate(run) ? GATE_TABS : TABS.filter(({ shows }) => shows?.(run) ?? true);
  const current = tabs.find(({ id }) => id === chosen) ?? tabs.find(({ id }) => id === defaultTab(run));
  if (!current) return null;
  return (
    <Tabs
      label="Parts of the run"
      tabs={tabs.map(({ id, label, count }) => ({ id, label, badge: count?.(run) }))}
      value={current.id}
      onChange={showTab}
    >
      <current.Content run={run} />
    </Tabs>
  );
}
