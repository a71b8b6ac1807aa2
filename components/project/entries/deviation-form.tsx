"use client";

import { Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { unlessEmpty } from "@/components/project/form-values";
import { useSave } from "@/components/project/use-project";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextArea, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { Deviation } from "@/server/projects/config/config";
import { ProvisionPicker } from "./provision-picker";
import { ScopeFields, standardsIn, type EntryFormProps, type Scope } from "./scope-fields";

export function DeviationForm({ project, index, initial, onClose }: EntryFormProps<Deviation>): ReactNode {
  const { save, status } = useSave(project, onClose);
  const [scope, setScope] = useState<Scope>({ standard: initial.standard, revision: initial.revision });
  const [names, setNames] = useState(initial.provision ? [initial.provision] : []);
  const [reason, setReason] = useState(initial.reason ?? "");
  const [ticket, setTicket] = useState(initial.ticket ?? "");
  const [until, setUntil] = useState(initial.until ?? "");
  const problem = project.settings.problems.find((each) => each.kind === "deviation" && each.index === index);
  const entry = {
    ...scope,
    provision: names[0] ?? "",
    reason,
    ticket: unlessEmpty(ticket.trim()),
    until: unlessEmpty(until),
  };
  return (
    <FormDialog
      title={index === undefined ? "Record a deviation" : "Edit the deviation"}
      description="For a provision that applies and is not met. It stays on show as debt, and never counts as satisfied."
      submitLabel="Save"
      onSubmit={() => save({ action: "deviation", index, entry })}
      onClose={onClose}
      {...status}
    >
      {problem && <Notice tone="warn">{problem.message}</Notice>}
      <ScopeFields project={project} value={scope} onChange={setScope} />
      <ProvisionPicker standards={standardsIn(project, scope)} names={names} onChange={setNames} />
      <TextArea
        label="Reason"
        hint="Why it is not met. Reports quote it."
        rows={2}
        required
        value={reason}
        onChange={setReason}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Ticket" hint="Optional. Where the work is tracked." value={ticket} onChange={setTicket} />
        <TextField
          label="Last day"
          hint="Optional. After it, the gate fails."
          type="date"
          value={until}
          onChange={setUntil}
        />
      </div>
      {index !== undefined && (
        <Button
          size="sm"
          variant="danger"
          icon={Trash2}
          className="self-start"
          disabled={status.busy}
          onClick={() => save({ action: "remove", list: "normative_deviations", index })}
        >
          Remove the deviation
        </Button>
      )}
    </FormDialog>
  );
}
