import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { MIN_PASSWORD_LENGTH } from "@/server/platform/roles";

export function NewPasswordField(field: { value: string; onChange: (password: string) => void }): ReactNode {
  const hint = `At least ${MIN_PASSWORD_LENGTH} characters.`;
  return <TextField label="New password" hint={hint} type="password" autoComplete="new-password" required {...field} />;
}
