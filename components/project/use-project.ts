"use client";

import { useMutation, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC, type Inputs, type Outputs } from "@/components/trpc";
import type { StandardRef } from "@/server/standards/provision-ref";

export type ProjectDetail = Outputs["projects"]["get"];
/** A project whose `onus.json` could be read. */
export type OpenProject = Extract<ProjectDetail, { fault: null }>;
export type Edit = Inputs["projects"]["edit"]["edit"];

export function useProject(id: string): UseQueryResult<ProjectDetail, { message: string }> {
  return useQuery(useTRPC().projects.get.queryOptions({ id }));
}

/** The bound standards that Onus can read. */
export function loadedStandards({ settings: { config, unavailable } }: OpenProject): StandardRef[] {
  return config.standards
    .filter(({ id }) => !unavailable.some((each) => each.id === id))
    .map(({ id, revision }) => ({ id, revision }));
}

/** Reads again whatever shows a project's `onus.json`, after an edit of it. */
export function useRefreshProject(id: string): () => Promise<unknown> {
  const [trpc, queryClient] = [useTRPC(), useQueryClient()];
  return () =>
    Promise.all([
      queryClient.invalidateQueries(trpc.projects.get.queryFilter({ id })),
      queryClient.invalidateQueries(trpc.projects.summary.queryFilter({ id })),
      queryClient.invalidateQueries(trpc.matrix.get.queryFilter({ projectId: id })),
      queryClient.invalidateQueries(trpc.provisions.tests.queryFilter({ projectId: id })),
    ]);
}

export interface Saving {
  save: (edit: Edit) => void;
  /** For a `FormDialog`. */
  status: { busy: boolean; error: { message: string } | null };
}

/** Saves one form's edit of `onus.json`, and calls `onSaved` once the screen shows it. */
export function useSave({ id, settings }: OpenProject, onSaved: () => void): Saving {
  const [versionAtOpening] = useState(settings.version);
  const edit = useMutation(useTRPC().projects.edit.mutationOptions({ onSettled: useRefreshProject(id) }));
  return {
    save: (change) => {
      // In a file that has been edited since the form opened, an index may point at another entry.
      const version = "index" in change && change.index !== undefined ? versionAtOpening : settings.version;
      edit.mutate({ projectId: id, version, edit: change }, { onSuccess: onSaved });
    },
    status: { busy: edit.isPending, error: edit.error },
  };
}
