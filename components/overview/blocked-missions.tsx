"use client";

import type { ReactNode } from "react";
import { useBoards } from "@/components/board/boards-screen";
import { MissionItem } from "@/components/board/mission-list";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";

/** Shows only when a mission is blocked. */
export function BlockedMissions(): ReactNode {
  const { data: boards = [], error } = useBoards();
  const blocked = boards.flatMap(({ project, blocked }) => blocked.map((mission) => ({ project, mission })));
  if (blocked.length === 0) return <ErrorNotice error={error} />;
  return (
    <Panel title="Blocked missions" count={blocked.length}>
      <LongList items={blocked} first={5}>
        {({ project, mission }) => (
          <MissionItem
            key={`${project.id}/${mission.slug}`}
            projectId={project.id}
            projectName={project.name}
            mission={mission}
          />
        )}
      </LongList>
    </Panel>
  );
}
