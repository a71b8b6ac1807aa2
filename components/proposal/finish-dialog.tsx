"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { listSome, plural } from "@/server/platform/words";
import { isSuspected, type Item } from "@/server/runs/proposals/items";
import type { RunDetail } from "@/server/runs/read-runs";
import type { Review } from "./use-review";

const MOST_NAMED = 6;

interface FinishDialogProps {
  run: RunDetail;
  items: Item[];
  review: Review;
  onAccepted: (judgedIn: string, apply: boolean) => void;
  onClose: () => void;
}

export function FinishDialog({
  run,
  items,
  review: { leftOut, decisions },
  onAccepted,
  onClose,
}: FinishDialogProps): ReactNode {
  const [reason, setReason] = useState("");
  // A git URL has no checkout, and a review's change lies in its lane.
  const canApply = !run.project.url && run.plan.kind !== "review";
  const changed = run.record.epochs.at(-1)?.changes.map(({ path }) => path) ?? [];
  const [apply, setApply] = useState(canApply);
  const accept = useMutation(
    useTRPC().proposals.accept.mutationOptions({ onSuccess: ({ id }) => onAccepted(id, apply) }),
  );
  const undecided = [...leftOut].filter((id) => decisions.get(id) !== "rejected");
  const violations = items.filter((item) => isSuspected(item) && !leftOut.has(item.id)).map(({ id }) => id);
  return (
    <FormDialog
      title={`Accept ${items.length - leftOut.size} of ${plural(items.length, "item")}?`}
      description="Onus takes the rest out, and judges what is left again. The trail and the report name you."
      submitLabel={apply ? "Judge again and apply" : "Judge again"}
      busy={accept.isPending || accept.isSuccess}
      error={accept.error}
      onSubmit={() => accept.mutate({ id: run.id, rejected: [...leftOut], reason })}
      onClose={onClose}
    >
      {undecided.length > 0 && (
        <Notice tone="warn">
          These count as rejected, since you have not accepted them or what they need: {listSome(undecided, MOST_NAMED)}
          .
        </Notice>
      )}
      {violations.length > 0 && (
        <Notice tone="doubt">The project will have failing tests, for {listSome(violations, MOST_NAMED)}.</Notice>
      )}
      <TextField label="Why they are sound" required maxLength={2000} value={reason} onChange={setReason} />
      {canApply && (
        <Checkbox
          label={`Apply the change to ${run.project.name}`}
          hint={`Unless something comes out worse than you were shown.${changed.length > 0 ? ` It edits at most ${listSome(changed, MOST_NAMED)}.` : ""} Nothing is committed.`}
          checked={apply}
          onChange={setApply}
        />
      )}
    </FormDialog>
  );
}
