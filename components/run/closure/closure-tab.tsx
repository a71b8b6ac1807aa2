"use client";

import { GitFork } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { useUrlChoice } from "@/components/ui/use-url-state";
import type { RunDetail } from "@/server/runs/read-runs";
import { membersOf } from "../members";
import { NotReached } from "../not-reached";
import { ProvisionButton } from "../provision-button";
import { branchesOf } from "./branches";
import { ClosureGraph } from "./closure-graph";
import { ClosureTable } from "./closure-table";

const VIEWS = [
  { value: "graph", label: "Graph" },
  { value: "table", label: "Table" },
] as const;

export function ClosureTab({ run }: { run: RunDetail }): ReactNode {
  const { record } = run;
  // A phone shows one column of the graph at a time.
  const [isPhone] = useState(() => window.matchMedia("(width < 40rem)").matches);
  const [view, setView] = useUrlChoice("view", isPhone ? ["table", "graph"] : ["graph", "table"]);
  const members = useMemo(() => membersOf(record), [record]);
  const branches = useMemo(() => branchesOf(members, record.set?.coverage.gaps ?? []), [members, record]);
  if (!record.set) return <NotReached run={run} what="closure" />;
  const View = view === "graph" ? ClosureGraph : ClosureTable;
  return (
    <div className="flex flex-col gap-4">
      <Panel
        title="Structural closure"
        count={members.length}
        description="One step from each cited provision, over the lists, tables and references that the document records."
        actions={<Segmented label="View" options={VIEWS} value={view} onChange={setView} />}
      >
        {members.length > 0 ? (
          <View members={members} branches={branches} />
        ) : (
          <EmptyState icon={GitFork} title="Nothing was cited">
            Closure starts from cited provisions. Name a section or a provision in the request.
          </EmptyState>
        )}
      </Panel>
      {record.context.length > 0 && (
        <Panel
          title="Context"
          count={record.context.length}
          description="References to a section, another document or informative text. They add nothing."
        >
          <LongList items={record.context} first={10}>
            {({ from, words }, index) => (
              <li key={index} className="px-4 py-2 wrap-anywhere">
                <ProvisionButton provision={from} /> refers to <q>{words}</q>
              </li>
            )}
          </LongList>
        </Panel>
      )}
    </div>
  );
}
