"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Clause } from "@/components/ui/prose";
import { plural } from "@/server/platform/words";
import type { CorrectionsState } from "@/server/standards/corrections/store/in-project";
import type { StandardRef } from "@/server/standards/provision-ref";

interface CorrectionsNoticeProps {
  projectId: string;
  standard: StandardRef;
  state: CorrectionsState;
}

/** Says nothing while the project's file and the database agree. */
export function CorrectionsNotice({
  state: { unsaved, undone, unknown, misfits },
  ...target
}: CorrectionsNoticeProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const onSettled = (): Promise<void> => queryClient.invalidateQueries();
  const save = useMutation(trpc.standards.saveCorrections.mutationOptions({ onSettled }));
  const take = useMutation(trpc.standards.importCorrections.mutationOptions({ onSettled }));
  return (
    <>
      {unsaved + undone > 0 && (
        <Notice
          tone="warn"
          title="onus.corrections.json is out of date"
          className="w-full"
          action={
            <Button needs="admin" size="sm" busy={save.isPending} onClick={() => save.mutate(target)}>
              Save corrections
            </Button>
          }
        >
          {unsaved > 0 && `It lacks ${plural(unsaved, "correction")}, so another machine or CI may judge otherwise. `}
          {undone > 0 && `It keeps in force ${plural(undone, "correction")} undone here. `}
          The file quotes the standard.
        </Notice>
      )}
      {unknown > 0 && (
        <Notice
          className="w-full"
          action={
            <Button needs="admin" size="sm" busy={take.isPending} onClick={() => take.mutate(target)}>
              Import
            </Button>
          }
        >
          Runs use {plural(unknown, "correction")} from onus.corrections.json that the Standard screen does not show.
          Once imported, a correction holds for every project here.
        </Notice>
      )}
      {misfits.length > 0 && (
        <Notice tone="warn" className="w-full">
          {misfits.map((misfit, index) => (
            <p key={index}>
              <Clause>{misfit}</Clause>
            </p>
          ))}
        </Notice>
      )}
      <ErrorNotice error={save.error ?? take.error} className="w-full" />
    </>
  );
}
