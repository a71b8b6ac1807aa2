"use client";

import { useQuery } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { useState, type ReactNode } from "react";
import { LiveMark } from "@/components/board/live-mark";
import { envelopeTerm } from "@/components/board/terms";
import { useVisible } from "@/components/board/use-visible";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import { ErrorState, Loading } from "@/components/ui/states";
import type { FollowedMission } from "@/server/boards/lab/followed-mission";
import type { LabRepository } from "@/server/boards/lab/lab";
import type { LabBoard } from "@/server/boards/lab/lab-board";
import { LabView } from "./lab-view";
import { ScenarioBar } from "./scenario-bar";
import { sceneOf, type Scenario } from "./scene";
import { useAddress } from "./use-address";

function answersOf({ query, advance }: Pick<FollowedMission, "query" | "advance">): string {
  const [asked, told] = [envelopeTerm(query).word, envelopeTerm(advance).word];
  return asked === told ? asked : `${asked} to a query, and ${told} to an advance`;
}

function Apart({ mission, repositories }: { mission: FollowedMission; repositories: LabRepository[] }): ReactNode {
  if (!mission.now.board || repositories.every(({ view }) => answersOf(view) === answersOf(mission))) return null;
  return (
    <Notice tone="warn" title={`Unlike the four, the mission itself answers ${answersOf(mission)}`}>
      <Prose>{mission.apart}</Prose>
    </Notice>
  );
}

/** Keeps the last board that could be read, so that a passing fault does not empty the screen. */
function useLastBoard(board: LabBoard | null | undefined): LabBoard | null {
  const [last, setLast] = useState(board ?? null);
  if (board && board !== last) setLast(board);
  return board ?? last;
}

export function MissionLab({ projectId, slug }: { projectId: string; slug: string }): ReactNode {
  const trpc = useTRPC();
  const query = useQuery(trpc.lab.mission.queryOptions({ projectId, slug }));
  const mission = query.data;
  const stream = useSubscription(
    trpc.lab.follow.subscriptionOptions(
      { projectId },
      { enabled: useVisible() && mission !== undefined, onData: () => void query.refetch() },
    ),
  );
  const board = useLastBoard(mission?.now.board);
  const says = mission?.now.board ? "The mission as it is now." : "The last board that could be laid out.";
  const scenario: Scenario = { timeline: mission?.history ?? [], home: board && { board, says } };
  const scene = sceneOf(scenario, useAddress());
  if (query.isPending) return <Loading rows={8} />;
  // A link's own board is shown even when its mission is gone.
  if (query.error && !mission && !scene) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return (
    <>
      <ErrorNotice error={query.error} />
      {mission?.now.problem && (
        <Notice tone="warn" title={`The mission answers ${answersOf(mission)}, and its board cannot be laid out`}>
          <Prose>{mission.now.problem}</Prose>{" "}
          <Link className="link" href={links.board(projectId, { mission: slug })}>
            Open its board
          </Link>
        </Notice>
      )}
      {scene && (
        <>
          <ScenarioBar scenario={scenario} scene={scene}>
            {mission && (
              <div className="flex items-start justify-between gap-3">
                <p className="min-w-0 wrap-anywhere text-muted">
                  <Link className="link" href={links.board(projectId, { mission: slug })}>
                    {mission.title}
                  </Link>{" "}
                  {mission.topology && `is on ${mission.topology}, and `}now answers {answersOf(mission)}.
                  {scene.place < scenario.timeline.length &&
                    " Its log does not record the issued step, which is inferred."}
                </p>
                {scene.atHome && <LiveMark live={stream.status === "pending"} />}
              </div>
            )}
          </ScenarioBar>
          <LabView
            board={scene.board}
            nearby={scene.nearby}
            titles={mission?.titles}
            remark={(repositories) => mission && scene.atHome && <Apart {...{ mission, repositories }} />}
          />
        </>
      )}
    </>
  );
}
