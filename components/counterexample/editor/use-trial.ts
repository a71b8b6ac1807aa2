"use client";

import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useTRPC, type Outputs } from "@/components/trpc";
import type { Edit } from "@/server/engine/evidence/trials/results";
import type { ProvisionRef } from "@/server/standards/provision-ref";

const POLL_MS = 400;

type TrialState = Outputs["counterexamples"]["trial"];

export interface Trying {
  start: (edit: Edit) => void;
  cancel: () => void;
  isBusy: boolean;
  isCancelling: boolean;
  /** What was last tried, and how far that has come. */
  edit: Edit | undefined;
  state: TrialState | undefined;
  error: { message: string } | null;
}

const isOpen = (trial: TrialState | undefined): boolean => trial?.state === "QUEUED" || trial?.state === "RUNNING";

export function useTrial(projectId: string, { standard, instanceId }: ProvisionRef): Trying {
  const [{ counterexamples }, queryClient] = [useTRPC(), useQueryClient()];
  const start = useMutation(
    counterexamples.start.mutationOptions({
      // The same draft has the same id, and its last result must not stand for this trial's.
      onSuccess: ({ id }) =>
        queryClient.setQueryData(counterexamples.trial.queryKey({ id }), { state: "QUEUED", result: null }),
    }),
  );
  const trial = useQuery(
    counterexamples.trial.queryOptions(start.data ?? skipToken, {
      refetchInterval: ({ state }) => isOpen(state.data) && POLL_MS,
      refetchOnWindowFocus: false,
    }),
  );
  const cancel = useMutation(counterexamples.cancel.mutationOptions({ onSettled: () => trial.refetch() }));
  return {
    start: (edit) => {
      cancel.reset();
      start.mutate({ projectId, standard: standard.id, instanceId, edit });
    },
    cancel: () => start.data && cancel.mutate(start.data),
    isBusy: start.isPending || isOpen(trial.data),
    isCancelling: cancel.isPending,
    edit: start.variables?.edit,
    state: trial.data,
    error: start.error ?? trial.error ?? cancel.error,
  };
}
