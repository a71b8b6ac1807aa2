"use client";

import { useMutation } from "@tanstack/react-query";
import { useRefreshProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import type { TestsEdit } from "@/server/projects/bind-tests";
import type { ProvisionAt } from "@/server/projects/suites/look-up";

export interface Binder {
  save: (edit: Pick<TestsEdit, "suite" | "decisive"> & Partial<Pick<TestsEdit, "bind" | "unbind">>) => void;
  busy: boolean;
  error: { message: string } | null;
}

/** Each change is one edit of `onus.json`, saved at once, so that none is lost on the way to the next provision. */
export function useBind({ projectId, standard, provision }: ProvisionAt): Binder {
  const edit = useMutation(useTRPC().provisions.bind.mutationOptions({ onSettled: useRefreshProject(projectId) }));
  return {
    save: (change) => edit.mutate({ projectId, edit: { action: "tests", standard, instanceId: provision, ...change } }),
    busy: edit.isPending,
    error: edit.error,
  };
}
