"use client";

import { ChevronRight, ChevronsLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { RunRow } from "./run-row";
import { useRuns } from "./use-runs";

interface PagedRunsProps {
  projectId?: string;
  pageSize: number;
  empty: ReactNode;
}

export function PagedRuns({ projectId, pageSize, empty }: PagedRunsProps): ReactNode {
  const [cursor] = useUrlState("before");
  const turn = (before: string | null): void => setUrlParams({ before }, { push: true });
  return (
    <Loaded query={useRuns({ projectId, cursor, limit: pageSize })}>
      {({ runs, nextCursor }) => (
        <>
          {runs.length === 0 && empty}
          <ul className="divide-y">
            {runs.map((run) => (
              <RunRow key={run.id} run={run} showProject={!projectId} />
            ))}
          </ul>
          {(cursor ?? nextCursor) && (
            <nav aria-label="Pages of runs" className="flex justify-end gap-2 border-t px-4 py-2">
              <Button size="sm" icon={ChevronsLeft} disabled={!cursor} onClick={() => turn(null)}>
                Newest
              </Button>
              <Button size="sm" disabled={!nextCursor} onClick={() => turn(nextCursor)}>
                Older
                <ChevronRight aria-hidden size={14} />
              </Button>
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}
