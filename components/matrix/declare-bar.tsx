"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { DeviationHint } from "@/components/project/entries/deviation-hint";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Choice, TextArea } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { listSome, plural } from "@/server/platform/words";
import type { Matrix } from "@/server/projects/matrix/matrix";
import type { Selection } from "./selection";

const STANCES = [
  { value: "APPLICABLE", label: "Applicable", hint: "The code must meet them." },
  { value: "NOT_APPLICABLE", label: "Not applicable", hint: "Runs leave them out." },
  { value: "WITHDRAW", label: "Undeclared", hint: "Withdraw what is declared." },
] as const;

interface DeclareProps {
  matrix: Matrix;
  selection: Selection;
  refresh: () => Promise<unknown>;
}

function DeclareDialog({ matrix, selection, refresh, onClose }: DeclareProps & { onClose: () => void }): ReactNode {
  const [stance, setStance] = useState<(typeof STANCES)[number]["value"]>("APPLICABLE");
  const [reason, setReason] = useState("");
  const declare = useMutation(useTRPC().matrix.declare.mutationOptions({ onSettled: refresh }));
  const { rows, sections } = selection;
  const violated = rows.filter(({ standing }) => standing === "VIOLATED").map(({ label }) => label);
  const save = (): void =>
    declare.mutate(
      {
        projectId: matrix.project.id,
        standardId: matrix.standard.id,
        version: matrix.version,
        sections,
        provisions: rows.map(({ instanceId }) => instanceId),
        applicability: stance === "WITHDRAW" ? null : stance,
        reason,
      },
      { onSuccess: selection.clear },
    );
  return (
    <FormDialog
      title={`Declare ${plural(rows.length, "provision")}`}
      description={`${listSome(rows.map(({ label }) => label))}. This replaces what onus.json declares of them.`}
      submitLabel="Save"
      busy={declare.isPending}
      error={declare.error}
      onSubmit={save}
      onClose={onClose}
    >
      <Choice label="Applicability" options={STANCES} value={stance} onChange={setStance} />
      {stance === "NOT_APPLICABLE" && <DeviationHint />}
      {stance === "NOT_APPLICABLE" && violated.length > 0 && (
        <Notice tone="warn">This waives what is violated: {listSome(violated)}.</Notice>
      )}
      {stance !== "WITHDRAW" && (
        <TextArea
          label="Reason"
          hint={`${stance === "APPLICABLE" ? "Optional" : "Required"}. It is quoted in the trail of each run that it decides.`}
          rows={2}
          required={stance === "NOT_APPLICABLE"}
          value={reason}
          onChange={setReason}
        />
      )}
    </FormDialog>
  );
}

export function DeclareBar(props: DeclareProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="sticky bottom-4 z-10 mx-auto flex items-center gap-2 rounded-lg border border-line-strong bg-surface py-2 pr-2 pl-4 shadow-xl">
      <p role="status" className="mr-2 font-medium">
        {props.selection.rows.length} selected
      </p>
      <Button variant="ghost" onClick={props.selection.clear}>
        Clear
      </Button>
      <Button needs="admin" variant="primary" onClick={() => setOpen(true)}>
        Declare
      </Button>
      {open && <DeclareDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
