"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { ProvisionTests } from "@/server/projects/suites/read-suite";

export interface BindingScope {
  projectId: string;
  suite: string;
  standard: string;
  /** Of the `onus.json` that the screen shows. */
  version: string;
}

export type TestPick = Pick<ProvisionTests, "instanceId" | "tests" | "decisive">;

export interface Binder {
  bind: (picks: TestPick[], onSaved?: () => void) => void;
  busy: boolean;
  error: { message: string } | null;
}

/** Saves any number of picks as one edit of `onus.json`. */
export function useBind({ projectId, suite, standard, version }: BindingScope): Binder {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const edit = useMutation(
    trpc.projects.edit.mutationOptions({
      onSettled: () => {
        void queryClient.invalidateQueries(trpc.projects.get.queryFilter({ id: projectId }));
        return queryClient.invalidateQueries(trpc.suites.provisions.queryFilter());
      },
    }),
  );
  return {
    bind: (picks, onSuccess) =>
      edit.mutate({ projectId, version, edit: { action: "tests", suite, standard, picks } }, { onSuccess }),
    busy: edit.isPending,
    error: edit.error,
  };
}
