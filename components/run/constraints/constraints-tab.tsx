"use client";

import type { ReactNode } from "react";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { useUrlState } from "@/components/ui/use-url-state";
import { groupBy } from "@/server/platform/collections";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { FINDING_GROUPS, groupOf, membersOf } from "../members";
import { NotReached } from "../not-reached";
import { ConstraintRow } from "./constraint-row";
import { ImplementationPanel } from "./implementation-panel";
import { WatchPanel } from "./watch-panel";

export function ConstraintsTab({ run }: { run: RunDetail }): ReactNode {
  const [status, setStatus] = useUrlState("status");
  if (!run.record.set) return <NotReached run={run} what="constraints" />;
  const members = membersOf(run.record).filter(({ constraint }) => constraint);
  const byStatus = groupBy(members, (member): string | undefined => groupOf(member));
  const filters = Object.entries(FINDING_GROUPS)
    .filter(([value]) => byStatus.has(value))
    .map(([value, { word }]) => ({ value, label: `${word} ${byStatus.get(value)?.length}` }));
  const failure = run.record.postCheck?.failure;
  const chosen = filters.find(({ value }) => value === status)?.value ?? "";
  return (
    <div className="flex flex-col gap-4">
      <Panel
        title="Constraints"
        count={members.length}
        description={failure && `The post-check gave no advice: ${failure}. No status depends on it.`}
        actions={
          filters.length > 1 && (
            <Segmented
              label="Status"
              options={[{ value: "", label: "All" }, ...filters]}
              value={chosen}
              onChange={setStatus}
            />
          )
        }
      >
        <LongList
          items={chosen ? (byStatus.get(chosen) ?? []) : members}
          first={50}
          empty="The set is empty, and compliance cannot be shown against nothing."
        >
          {(member) => <ConstraintRow key={refKey(member.provision)} run={run} member={member} />}
        </LongList>
      </Panel>
      <ImplementationPanel run={run} />
      <WatchPanel run={run} />
    </div>
  );
}
