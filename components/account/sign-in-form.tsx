"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { ErrorNotice } from "@/components/ui/notice";
import { signIn } from "./session";

interface SignInFormProps {
  /** Set when the account is known, and only its password is asked for. */
  account?: string;
  onSignedIn: () => unknown;
}

export function SignInForm({ account, onSignedIn }: SignInFormProps): ReactNode {
  const [email, setEmail] = useState(account ?? "");
  const [password, setPassword] = useState("");
  const enter = useMutation({ mutationFn: signIn, onSuccess: onSignedIn });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        enter.mutate({ email, password });
      }}
    >
      <TextField
        label="Email"
        type="email"
        autoComplete="username"
        required
        autoFocus={!account}
        disabled={Boolean(account)}
        value={email}
        onChange={setEmail}
      />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
      <ErrorNotice error={enter.error} />
      <Button type="submit" variant="primary" busy={enter.isPending || enter.isSuccess}>
        Sign in
      </Button>
    </form>
  );
}
