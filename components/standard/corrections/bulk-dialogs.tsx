"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { plural } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import { ReasonField, type Opened } from "./dialogs";
import { useRefresh } from "./use-corrections";

export function TakeBackDialog({
  standard,
  provisions,
  onClose,
}: Opened & { provisions: Pick<Provision, "label" | "instanceId">[] }): ReactNode {
  const { mutate, isPending, error } = useMutation(useTRPC().corrections.takeBack.mutationOptions(useRefresh(onClose)));
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={`Take back ${provisions.length === 1 ? provisions[0]?.label : plural(provisions.length, "provision")}?`}
      description="What you take back is judged like any other provision, under the label that it has now."
      submitLabel="Take back"
      onSubmit={() => mutate({ standard, provisions: provisions.map(({ instanceId }) => instanceId), reason })}
      onClose={onClose}
      busy={isPending}
      error={error}
    >
      <ReasonField value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function AcceptDialog({ standard, count, onClose }: Opened & { count: number }): ReactNode {
  const accept = useMutation(useTRPC().corrections.acceptLowerCase.mutationOptions(useRefresh(onClose)));
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={`Accept ${plural(count, "lower-case keyword")}?`}
      description='Each sentence with a lower-case "must", "shall" or "may not" becomes a requirement, in every section. You can undo them together, or one by one.'
      submitLabel="Accept"
      onSubmit={() => accept.mutate({ standard, reason })}
      onClose={onClose}
      busy={accept.isPending}
      error={accept.error}
    >
      <ReasonField value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function UndoBatchDialog({
  standard,
  batch,
  count,
  onClose,
}: Opened & { batch: string; count: number }): ReactNode {
  const { mutate, isPending, error } = useMutation(
    useTRPC().corrections.undoBatch.mutationOptions(useRefresh(onClose)),
  );
  return (
    <FormDialog
      title={`Undo the ${count} corrections that were made together?`}
      description="A project that has saved them keeps them until its corrections are saved again."
      submitLabel="Undo"
      onSubmit={() => mutate({ standard, batch })}
      onClose={onClose}
      busy={isPending}
      error={error}
    />
  );
}
