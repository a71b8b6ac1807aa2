"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { OpenProject } from "@/components/project/use-project";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import type { Edit } from "@/server/engine/evidence/trials/results";
import type { Counterexample } from "@/server/projects/config/config";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { bindingsOn, isSameEdit } from "./stored";

export type OnSaved = (entry: Counterexample, index: number) => void;

interface Store {
  save: (edit: Edit) => void;
  isBusy: boolean;
  hasSaved: boolean;
  error: { message: string } | null;
  /** The entry that a save replaces is already this provision's. */
  isBound: boolean;
}

/** Saves to `onus.json`, in place of the entry at `index` if there is one. */
export function useStore(
  project: OpenProject,
  provision: ProvisionRef,
  index: number | undefined,
  onSaved: OnSaved,
): Store {
  const [trpc, client, queryClient] = [useTRPC(), useTRPCClient(), useQueryClient()];
  const { id, settings } = project;
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: async (edit: Edit) => {
      const entry = { standard: provision.standard.id, provision: provision.instanceId, ...edit };
      await client.projects.edit.mutate({
        projectId: id,
        version: settings.version,
        edit: { action: "counterexample", index, entry },
      });
      const after = await queryClient.fetchQuery(trpc.projects.get.queryOptions({ id }));
      const own = after.fault === null ? bindingsOn(after, provision, "counterexample") : [];
      const saved = own.find((each) => isSameEdit(each.entry, edit));
      if (saved) onSaved(saved.entry, saved.index);
    },
    onError: () => queryClient.invalidateQueries(trpc.projects.get.queryFilter({ id })),
  });
  return {
    save: mutate,
    isBusy: isPending,
    hasSaved: isSuccess,
    error,
    isBound: bindingsOn(project, provision, "counterexample").some((each) => each.index === index),
  };
}
