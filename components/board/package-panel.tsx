"use client";

import { X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { StatusBadge, StatusIcon } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { Loaded, type Loadable } from "@/components/ui/states";
import type { MissionView, WorkPackage } from "@/server/boards/engine/missions";
import { Path } from "./answers";
import { History } from "./history";
import { MoveButtons } from "./move-buttons";
import { PackageReviewPart } from "./package-review";
import { LANE_TERMS } from "./terms";
import type { MissionRef, Reviews } from "./use-reviews";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-2 px-4 py-3">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      {children}
    </div>
  );
}

interface PackagePanelProps {
  at: MissionRef;
  view: MissionView;
  work: WorkPackage;
  reviews: Loadable<Reviews>;
  onSelect: (id: string | null) => void;
}

export function PackagePanel({ at, view, work, reviews, onSelect }: PackagePanelProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    frame.current?.focus({ preventScroll: true });
    frame.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const dependents = view.packages.filter(({ dependencies }) => dependencies.includes(work.id)).map(({ id }) => id);
  const related = (title: string, ids: string[]): ReactNode =>
    ids.length > 0 && (
      <Part title={title}>
        <div className="flex flex-wrap gap-1.5">
          {ids.map((id) => {
            const lane = view.lanes[id];
            return (
              <Button key={id} size="sm" disabled={!lane} onClick={() => onSelect(id)}>
                {lane && <StatusIcon term={LANE_TERMS[lane]} size={12} />}
                {id} <span className="font-normal text-muted">{lane ? LANE_TERMS[lane].word : "Unknown"}</span>
              </Button>
            );
          })}
        </div>
      </Part>
    );
  return (
    <div ref={frame} tabIndex={-1} className="min-w-0 scroll-my-4 outline-none">
      <Panel
        title={work.title === work.id ? work.id : `${work.id} ${work.title}`}
        actions={<IconButton icon={X} label={`Close ${work.id}`} onClick={() => onSelect(null)} />}
      >
        <div className="divide-y">
          <div className="flex flex-col gap-2 px-4 py-3">
            <p className="flex flex-wrap items-center gap-2 text-xs wrap-anywhere text-muted">
              <StatusBadge term={LANE_TERMS[work.lane]} />
              {work.holder && `held by ${work.holder}`}
            </p>
            {work.worktree && (
              <p className="text-muted">
                <Path>{work.worktree.replace(`${view.root}/`, "")}</Path>
              </p>
            )}
          </div>
          <Part title="Compliance">
            <Loaded query={reviews} rows={2}>
              {(loaded) => <PackageReviewPart at={at} work={work} reviews={loaded} />}
            </Loaded>
          </Part>
          <Part title="Move to">
            <MoveButtons at={at} work={work} />
          </Part>
          {related("Depends on", work.dependencies)}
          {related("Needed by", dependents)}
          <div>
            <h3 className="px-4 pt-3 text-xs font-medium text-muted">History</h3>
            <History rows={work.history} />
          </div>
        </div>
      </Panel>
    </div>
  );
}
