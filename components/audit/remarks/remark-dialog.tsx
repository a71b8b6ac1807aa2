"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { TextArea } from "@/components/ui/fields";

const ACTS = {
  note: { title: "Add a note", field: "Note", submit: "Add the note" },
  sign: { title: "Sign off this run", field: "Comment (optional)", submit: "Sign off" },
  object: { title: "Object to this run", field: "Reason", submit: "Object" },
};
export type Act = keyof typeof ACTS;

/** A run, or one of its constraints or events. */
export interface Target {
  runId: string;
  provision?: string;
  seq?: number;
}

export function RemarkDialog({ act, target, onClose }: { act: Act; target: Target; onClose: () => void }): ReactNode {
  const [text, setText] = useState("");
  const [trpc, client, queryClient] = [useTRPC(), useTRPCClient(), useQueryClient()];
  const save = useMutation({
    mutationFn: () =>
      act === "note"
        ? client.audit.note.mutate({ ...target, text })
        : client.audit.stance.mutate({ runId: target.runId, text, objects: act === "object" }),
    onSuccess: async () => {
      await Promise.all(
        [trpc.audit.remarks, trpc.audit.trail].map((path) => queryClient.invalidateQueries(path.pathFilter())),
      );
      onClose();
    },
  });
  const { title, field, submit } = ACTS[act];
  return (
    <FormDialog
      title={target.seq ? `${title} on event ${target.seq}` : title}
      description="It is recorded for good under your user name, and does not change the verdict."
      submitLabel={submit}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextArea label={field} required={act !== "sign"} maxLength={4000} value={text} onChange={setText} />
    </FormDialog>
  );
}
