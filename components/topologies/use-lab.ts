"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { useVisible } from "@/components/board/use-visible";
import { useTRPC, type Inputs, type Outputs } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import type { LabBoard } from "@/server/boards/lab/lab-board";

export type Source = Inputs["lab"]["open"]["source"];
export type Lab = Outputs["lab"]["open"];

export interface LiveLab {
  query: Loadable<Lab>;
  live: boolean;
  /** The board that is being laid out, if one is. */
  pending: LabBoard | null;
  busy: boolean;
  error: { message: string } | null;
  change: (change: LabBoard | "reset") => void;
}

/** A lab, reloaded whenever its repositories, or the mission that it follows, change on disk. */
export function useLab(source: Source): LiveLab {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const query = useQuery(trpc.lab.open.queryOptions({ source }));
  const stream = useSubscription(
    trpc.lab.follow.subscriptionOptions(
      { source },
      { enabled: useVisible() && !query.isPending, onData: () => void query.refetch() },
    ),
  );
  const edit = useMutation(
    trpc.lab.edit.mutationOptions({
      // Edits reach the server in the order in which they were made.
      scope: { id: "lab" },
      onSuccess: async (lab) => {
        await queryClient.cancelQueries(trpc.lab.open.queryFilter({ source }));
        queryClient.setQueryData(trpc.lab.open.queryKey({ source }), lab);
      },
    }),
  );
  return {
    query,
    live: stream.status === "pending",
    pending: edit.isPending && edit.variables.change !== "reset" ? edit.variables.change : null,
    busy: edit.isPending,
    error: edit.error ?? (query.data ? query.error : null),
    change: (change) => edit.mutate({ source, change }),
  };
}
