"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { ReadingProgress, useIngest } from "@/components/standard/ingest-progress";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { BoundStandard } from "@/server/projects/config/config";
import type { OpenProject } from "./use-project";

interface UnreadProps {
  projectId: string;
  bound: BoundStandard;
  message: string;
  /** Its file was still being read when the project was loaded. */
  reading: boolean;
}

function Unread({ projectId, bound: { id, revision }, message, reading }: UnreadProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const ingest = useIngest({ id, revision }, reading);
  const hasEnded = reading && !ingest;
  useQuery(trpc.projects.get.queryOptions({ id: projectId }, { enabled: hasEnded, refetchInterval: 1000 }));
  useEffect(() => () => void queryClient.invalidateQueries(trpc.standards.list.queryFilter()), [queryClient, trpc]);
  const onSettled = (): Promise<void> =>
    queryClient.invalidateQueries(trpc.projects.get.queryFilter({ id: projectId }));
  const cancel = useMutation(trpc.standards.cancelIngest.mutationOptions({ onSettled }));
  const again = useMutation(trpc.standards.readAgain.mutationOptions({ onSettled }));
  if (reading) {
    return (
      <div className="flex w-full items-center gap-3">
        <ReadingProgress ingest={ingest} />
        <Button needs="operator" size="sm" busy={cancel.isPending} onClick={() => cancel.mutate({ id, revision })}>
          Cancel
        </Button>
      </div>
    );
  }
  const retry = (
    <Button needs="operator" size="sm" busy={again.isPending} onClick={() => again.mutate({ id, revision })}>
      Read again
    </Button>
  );
  return (
    <Notice tone="warn" title="No run can start until this standard can be read" className="w-full" action={retry}>
      {message}
    </Notice>
  );
}

/** For a bound standard that Onus does not have yet: the progress of its file, or why it cannot be read. */
export function UnreadStandard({ project, bound }: { project: OpenProject; bound: BoundStandard }): ReactNode {
  const unread = project.settings.unavailable.find(({ id }) => id === bound.id);
  return unread && <Unread projectId={project.id} bound={bound} message={unread.message} reading={unread.reading} />;
}
