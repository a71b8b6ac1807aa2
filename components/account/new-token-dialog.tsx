"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Code } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/fields";
import type { Role } from "@/server/platform/roles";
import { useIdentity } from "./identity";
import { RoleField } from "./role-field";

export function NewTokenDialog({ onMade, onClose }: { onMade: () => unknown; onClose: () => void }): ReactNode {
  const held = useIdentity()?.role;
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const [days, setDays] = useState("90");
  const create = useMutation(useTRPC().tokens.create.mutationOptions({ onSuccess: onMade, gcTime: 0 }));
  if (create.data)
    return (
      <Dialog title="Copy your token" description="It will not be shown again." onClose={onClose}>
        <div className="flex items-center gap-2">
          <Code className="min-w-0 flex-1 p-2 select-all">{create.data.token}</Code>
          <CopyButton text={create.data.token} label="Copy" showLabel />
        </div>
      </Dialog>
    );
  return (
    <FormDialog
      title="Make a token"
      description="It acts in your name, and never with more than your own role."
      submitLabel="Make token"
      busy={create.isPending}
      error={create.error}
      onSubmit={() => create.mutate({ name, role, days: days ? Number(days) : undefined })}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_10rem]">
        <TextField label="Name" placeholder="Nightly job" required maxLength={80} value={name} onChange={setName} />
        <SelectField label="Expires" value={days} onChange={setDays}>
          <option value="30">In 30 days</option>
          <option value="90">In 90 days</option>
          <option value="365">In a year</option>
          <option value="">Never</option>
        </SelectField>
      </div>
      <RoleField most={held} value={role} onChange={setRole} />
    </FormDialog>
  );
}
