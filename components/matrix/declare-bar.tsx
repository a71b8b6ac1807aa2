"use client";

import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { DeviationHint } from "@/components/project/entries/deviation-hint";
import { useRefreshProject, type OpenProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Choice, TextArea } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { listSome, plural } from "@/server/platform/words";
import type { Declared } from "@/server/projects/matrix/declare";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { declaredWithReason } from "@/server/projects/matrix/reasons";
import type { Selection } from "./selection";

const STANCES = [
  { value: "APPLICABLE", label: "Applicable", hint: "The code must meet them." },
  { value: "NOT_APPLICABLE", label: "Not applicable", hint: "Runs leave them out." },
  { value: "WITHDRAW", label: "Undeclared", hint: "Withdraw what is declared." },
] as const;

interface DeclareProps {
  project: OpenProject;
  matrix: Matrix;
  selection: Selection;
}

interface DialogProps extends DeclareProps {
  onDeclared: (declared: Declared) => void;
  onClose: () => void;
}

function DeclareDialog({ project, matrix, selection, onDeclared, onClose }: DialogProps): ReactNode {
  const [stance, setStance] = useState<(typeof STANCES)[number]["value"]>("APPLICABLE");
  const [reason, setReason] = useState("");
  const [replaceReasons, setReplaceReasons] = useState(false);
  const declare = useMutation(useTRPC().matrix.declare.mutationOptions({ onSettled: useRefreshProject(project.id) }));
  const { rows, sections } = selection;
  const withReason = declaredWithReason(project.settings.bindings, matrix.standard.id);
  const reasoned = rows.filter(({ instanceId }) => withReason.has(instanceId)).map(({ label }) => label);
  const violated = rows
    .filter(({ standing, instanceId }) => standing === "VIOLATED" && (replaceReasons || !withReason.has(instanceId)))
    .map(({ label }) => label);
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
        replaceReasons,
      },
      { onSuccess: onDeclared },
    );
  return (
    <FormDialog
      title={`Declare ${plural(rows.length, "provision")}`}
      description={`${listSome(rows.map(({ label }) => label))}.`}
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
      {stance !== "WITHDRAW" && reasoned.length > 0 && (
        <Checkbox
          label={`Replace the ${plural(reasoned.length, "earlier reason")} too`}
          hint={`Otherwise what is declared with a reason stays as it is: ${listSome(reasoned)}.`}
          checked={replaceReasons}
          onChange={setReplaceReasons}
        />
      )}
      {stance === "WITHDRAW" && reasoned.length > 0 && (
        <Notice tone="warn">This takes out the reasons given for {listSome(reasoned)}.</Notice>
      )}
    </FormDialog>
  );
}

const BAR =
  "sticky bottom-4 z-10 mx-auto flex max-w-xl flex-wrap items-center gap-2 rounded-lg border border-line-strong bg-surface py-2 pr-2 pl-4 shadow-xl";

function UndoBar({ declared: { count, kept, undo }, onClose }: { declared: Declared; onClose: () => void }): ReactNode {
  const undoing = useMutation(useTRPC().matrix.undo.mutationOptions({ onSettled: useRefreshProject(undo.projectId) }));
  return (
    <div className={BAR}>
      <p role="status" className="mr-2 flex-1 font-medium">
        Saved {plural(count, "provision")}.{kept > 0 && ` Kept ${plural(kept, "earlier reason")}.`}
      </p>
      <Button busy={undoing.isPending} onClick={() => undoing.mutate(undo, { onSuccess: onClose })}>
        Undo
      </Button>
      <IconButton icon={X} label="Dismiss" onClick={onClose} />
      <ErrorNotice error={undoing.error} className="w-full" />
    </div>
  );
}

/** Declares what is selected, and then offers to undo that. */
export function DeclareBar(props: DeclareProps): ReactNode {
  const { selection } = props;
  const [open, setOpen] = useState(false);
  const [last, setLast] = useState<Declared | null>(null);
  const onDeclared = (declared: Declared): void => {
    setLast(declared);
    setOpen(false);
    selection.clear();
  };
  if (selection.rows.length === 0) return last && <UndoBar declared={last} onClose={() => setLast(null)} />;
  return (
    <div className={BAR}>
      <p role="status" className="mr-2 font-medium">
        {selection.rows.length} selected
      </p>
      <Button variant="ghost" onClick={selection.clear}>
        Clear
      </Button>
      <Button needs="admin" variant="primary" onClick={() => setOpen(true)}>
        Declare
      </Button>
      {open && <DeclareDialog {...props} onDeclared={onDeclared} onClose={() => setOpen(false)} />}
    </div>
  );
}
