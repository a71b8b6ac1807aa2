"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/panel";
import { SignInForm } from "./sign-in-form";

/** `next` is a page of this server. It is loaded afresh, so that the shell knows who has signed in. */
export function SignInScreen({ next }: { next: string }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-96 flex-col justify-center gap-5 p-4 pb-[15vh]">
      <h1 className="flex items-center gap-2.5 text-xl font-semibold tracking-tight">
        <img src="/icon.svg" alt="" width={28} height={28} />
        Sign in to Onus
      </h1>
      <Card className="p-5">
        <SignInForm onSignedIn={() => location.replace(next)} />
      </Card>
      <p className="text-xs text-muted">An admin of this server can give you an account, or a new password.</p>
    </main>
  );
}
