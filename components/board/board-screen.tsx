"use client";

import { useQuery } from "@tanstack/react-query";
import { GitFork, List, SquareKanban } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ScreenHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Project } from "@/server/projects/project";
import { LiveMark } from "./live-mark";
import { MissionBoard } from "./mission-board";
import { MissionList } from "./mission-list";
import { useMissions } from "./use-board";

function ProjectBoard({ project, chosen }: { project: Project; chosen?: string }): ReactNode {
  const missions = useMissions(project.id, chosen);
  const { rows = [], total = 0 } = missions.data ?? {};
  const slug = chosen || (rows.length === 1 ? rows[0]?.slug : undefined);
  const row = rows.find((each) => each.slug === slug);
  return (
    <>
      <ScreenHeader
        title={slug ? (row?.title ?? slug) : "Missions"}
        description={
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
            {row && (
              <span className="font-mono text-xs">
                {[row.title !== slug && slug, row.topology].filter(Boolean).join(" · ")}
              </span>
            )}
            <LiveMark live={missions.live} />
          </span>
        }
        actions={
          slug && (
            <>
              {total > (row ? 1 : 0) && (
                <ButtonLink icon={List} href={links.board(project.id)}>
                  All missions ({total})
                </ButtonLink>
              )}
              {row && row.packages > 0 && (
                <ButtonLink icon={GitFork} href={links.topologies({ project: project.id, mission: slug })}>
                  On four topologies
                </ButtonLink>
              )}
            </>
          )
        }
      />
      <Loaded query={missions} rows={6}>
        {() =>
          slug && row ? (
            <MissionBoard key={slug} projectId={project.id} slug={slug} />
          ) : !slug && rows.length > 0 ? (
            <MissionList projectId={project.id} missions={rows} />
          ) : (
            <Card>
              <EmptyState icon={SquareKanban} title={slug ? "There is no such mission" : "No missions yet"}>
                Boards are for work that is planned with the Spec Kitty tool. A mission is a folder in{" "}
                <Code>kitty-specs/</Code>, and shows here as soon as it is made.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </>
  );
}

export function BoardScreen({ projectId }: { projectId: string }): ReactNode {
  const project = useQuery(useTRPC().boards.project.queryOptions({ projectId }));
  const chosen = useUrlState("mission")[0] || undefined;
  return (
    <Loaded query={project} rows={8}>
      {(loaded) => <ProjectBoard key={`${loaded.id}/${chosen}`} project={loaded} chosen={chosen} />}
    </Loaded>
  );
}
