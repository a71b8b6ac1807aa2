"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { AcceptPanel } from "./accept-panel";
import { Decisions } from "./decisions";
import { History } from "./history";
import { Lanes } from "./lanes";
import { PackagePanel } from "./package-panel";
import { useReviews, type MissionRef } from "./use-reviews";

export function MissionBoard(at: MissionRef): ReactNode {
  const mission = useQuery(useTRPC().boards.mission.queryOptions(at));
  const reviews = useReviews(at);
  const [selected, select] = useUrlState("wp");
  return (
    <Loaded query={mission} rows={8}>
      {(view) => {
        const work = view.packages.find(({ id }) => id === selected);
        return (
          <>
            <Decisions at={at} view={view} />
            {(view.answer?.step === "accept" || view.answer?.step === "done") && (
              <AcceptPanel at={at} reviews={reviews} />
            )}
            {view.packages.length > 0 && (
              <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]">
                <Lanes view={view} reviews={reviews.data} selected={selected} onSelect={select} />
                {work ? (
                  <PackagePanel key={work.id} {...{ at, view, work, reviews }} onSelect={select} />
                ) : (
                  <Panel title="History">
                    <History rows={view.packages.flatMap(({ history }) => history)} showPackage />
                  </Panel>
                )}
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
