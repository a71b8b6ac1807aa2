"use client";

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge, StatusIcon } from "@/components/ui/badge";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { useUrlChoice } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import type { MissionRow } from "@/server/boards/mission-rows";
import { plural } from "@/server/platform/words";
import { outlookTerm } from "./terms";

interface MissionItemProps {
  projectId: string;
  projectName?: string;
  mission: MissionRow;
}

export function MissionItem({ projectId, projectName, mission }: MissionItemProps): ReactNode {
  const { slug, title, topology, packages, finished, blocked, next } = mission;
  const term = outlookTerm(next);
  const progress = packages > 0 && `${finished} of ${plural(packages, "package")} approved or done`;
  return (
    <li className="relative flex gap-3 px-4 py-2.5 last:rounded-b-lg hover:bg-canvas">
      <StatusIcon term={term} className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-4 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
          <Link href={links.board(projectId, { mission: slug })} className="font-medium after:absolute after:inset-0">
            {title}
          </Link>
          <p className="mt-0.5 text-xs text-muted">
            {[projectName, title !== slug && slug, topology, progress].filter(Boolean).join(" · ")}
          </p>
          {blocked && <p className="mt-1 line-clamp-3 text-xs">{next.because}</p>}
        </div>
        <StatusBadge term={term} />
      </div>
    </li>
  );
}

const FILTERS = {
  all: { label: "All", keeps: () => true },
  open: { label: "Not done", keeps: ({ next }) => next.step !== "done" },
  blocked: { label: "Blocked", keeps: ({ blocked }) => blocked },
} satisfies Record<string, { label: string; keeps: (row: MissionRow) => boolean }>;
const FILTER_IDS = ["all", "open", "blocked"] as const;

export function MissionList({ projectId, missions }: { projectId: string; missions: MissionRow[] }): ReactNode {
  const [filter, setFilter] = useUrlChoice("show", FILTER_IDS);
  const [text, setText] = useUrlText("q");
  const sought = text.trim().toLowerCase();
  const found = missions.filter(({ slug, title }) => `${slug} ${title}`.toLowerCase().includes(sought));
  const options = FILTER_IDS.map((value) => ({
    value,
    label: `${FILTERS[value].label} ${found.filter(FILTERS[value].keeps).length}`,
  }));
  return (
    <Panel
      title="Missions"
      count={missions.length}
      actions={
        <>
          <Segmented label="Show" options={options} value={filter} onChange={setFilter} />
          <TextField hideLabel label="Find a mission" placeholder="Find a mission" value={text} onChange={setText} />
        </>
      }
    >
      <LongList items={found.filter(FILTERS[filter].keeps)} first={40} empty="No mission matches.">
        {(mission) => <MissionItem key={mission.slug} projectId={projectId} mission={mission} />}
      </LongList>
    </Panel>
  );
}
