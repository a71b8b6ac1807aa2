"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { useIdentity } from "./identity";
import { NewPasswordField } from "./new-password-field";
import { TokensPanel } from "./tokens-panel";
import { UsersPanel } from "./users-panel";

function OwnPasswordDialog({ onDone, onClose }: { onDone: () => void; onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const change = useMutation(useTRPC().account.changePassword.mutationOptions({ onSuccess: onDone }));
  return (
    <FormDialog
      title="Change your password"
      description="Your other sessions end. Your tokens stay valid."
      submitLabel="Change password"
      busy={change.isPending}
      error={change.error}
      onSubmit={() => change.mutate({ current, password })}
      onClose={onClose}
    >
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        required
        value={current}
        onChange={setCurrent}
      />
      <NewPasswordField value={password} onChange={setPassword} />
    </FormDialog>
  );
}

/** Nothing where the server has no accounts. */
export function AccountPanels(): ReactNode {
  const identity = useIdentity();
  const [change, setChange] = useState<"open" | "done" | null>(null);
  if (!identity) return null;
  return (
    <>
      <Panel
        title="Your account"
        padded
        actions={
          <Button size="sm" onClick={() => setChange("open")}>
            Change your password
          </Button>
        }
      >
        <p role="status" className="wrap-anywhere">
          You are {identity.actor}, with the {identity.role} role.{" "}
          {change === "done" && "Your password has been changed."}
        </p>
        {change === "open" && <OwnPasswordDialog onDone={() => setChange("done")} onClose={() => setChange(null)} />}
      </Panel>
      {identity.role === "admin" && <UsersPanel />}
      <TokensPanel />
    </>
  );
}
