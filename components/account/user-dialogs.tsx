"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import type { User } from "@/server/accounts/users";
import type { Role } from "@/server/platform/roles";
import { NewPasswordField } from "./new-password-field";
import { RoleField } from "./role-field";

interface Closing {
  onDone: () => unknown;
  onClose: () => void;
}
type OfUser = Closing & { user: User };

export function AddUserDialog({ onDone, onClose }: Closing): ReactNode {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const add = useMutation(useTRPC().users.add.mutationOptions({ onSuccess: onDone }));
  return (
    <FormDialog
      title="Add a user"
      description="Onus sends no email. Give them the password yourself; they can change it in Settings."
      submitLabel="Add user"
      busy={add.isPending}
      error={add.error}
      onSubmit={() => add.mutate({ email, password, role })}
      onClose={onClose}
    >
      <TextField label="Email" type="email" required value={email} onChange={setEmail} />
      <NewPasswordField value={password} onChange={setPassword} />
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function RoleDialog({ user: { email, role: before }, onDone, onClose }: OfUser): ReactNode {
  const [role, setRole] = useState(before);
  const set = useMutation(useTRPC().users.setRole.mutationOptions({ onSuccess: onDone }));
  return (
    <FormDialog
      title={`Change the role of ${email}`}
      description="It counts at once, for their sessions and their tokens."
      submitLabel="Change role"
      busy={set.isPending}
      error={set.error}
      onSubmit={() => set.mutate({ email, role })}
      onClose={onClose}
    >
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function PasswordDialog({ user: { email }, onDone, onClose }: OfUser): ReactNode {
  const [password, setPassword] = useState("");
  const set = useMutation(useTRPC().users.setPassword.mutationOptions({ onSuccess: onDone }));
  return (
    <FormDialog
      title={`Set the password of ${email}`}
      description="They are signed out everywhere. Their tokens stay valid."
      submitLabel="Set password"
      busy={set.isPending}
      error={set.error}
      onSubmit={() => set.mutate({ email, password })}
      onClose={onClose}
    >
      <NewPasswordField value={password} onChange={setPassword} />
    </FormDialog>
  );
}

export function RemoveUserDialog({ user: { email }, onDone, onClose }: OfUser): ReactNode {
  const remove = useMutation(useTRPC().users.remove.mutationOptions({ onSuccess: onDone }));
  return (
    <FormDialog
      title={`Remove ${email}?`}
      description="Their sessions and tokens end at once. What they did stays in the audit trail."
      submitLabel="Remove user"
      danger
      busy={remove.isPending}
      error={remove.error}
      onSubmit={() => remove.mutate({ email })}
      onClose={onClose}
    />
  );
}
