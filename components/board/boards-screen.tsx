"use client";

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { SquareKanban } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { ProjectBoard } from "@/server/boards/project-boards";
import { plural } from "@/server/platform/words";
import { LANE_TERMS } from "./terms";

/** It reads every mission of every project, so it is not polled. */
export function useBoards(): UseQueryResult<ProjectBoard[], { message: string }> {
  return useQuery(useTRPC().boards.list.queryOptions());
}

function BoardItem({ board: { project, missions, blocked, fault } }: { board: ProjectBoard }): ReactNode {
  return (
    <li className="relative flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 py-2.5 hover:bg-canvas">
      <SquareKanban aria-hidden size={16} className="mt-0.5 shrink-0 self-start text-muted" />
      <div className="min-w-0 flex-1 basis-56">
        <Link href={links.board(project.id)} className="font-medium wrap-anywhere after:absolute after:inset-0">
          {project.name}
        </Link>
        <p className="mt-0.5 truncate font-mono text-xs text-muted">{project.path}</p>
        {fault && <p className="mt-1 text-xs wrap-anywhere text-bad">{fault}</p>}
      </div>
      {blocked.length > 0 && <StatusBadge term={{ ...LANE_TERMS.blocked, word: `${blocked.length} blocked` }} />}
      {!fault && <span className="text-xs text-muted">{plural(missions, "mission")}</span>}
    </li>
  );
}

export function BoardsScreen(): ReactNode {
  return (
    <Page>
      <PageHeader title="Boards" description="The projects that hold Spec Kitty missions." />
      <Card className="overflow-hidden">
        <Loaded query={useBoards()}>
          {(boards) =>
            boards.length > 0 ? (
              <LongList items={boards} first={25}>
                {(board) => <BoardItem key={board.project.id} board={board} />}
              </LongList>
            ) : (
              <EmptyState
                icon={SquareKanban}
                title="No project has a mission"
                action={
                  <>
                    <ButtonLink href={links.projects}>Add a project</ButtonLink>
                    <ButtonLink href={links.examples}>See the examples</ButtonLink>
                  </>
                }
              >
                A project shows here once it has a mission in <Code>kitty-specs/</Code>.
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
