"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { httpStatusOf, useTRPC } from "@/components/trpc";
import { Dialog } from "@/components/ui/dialog";
import { IdentityContext, type Identity } from "./identity";
import { SignInForm } from "./sign-in-form";

const RECHECK_MS = 15_000;

/** Follows the account's role. When the session ends it asks for the password in place, so that no form is lost. */
export function SignedIn({ initial, children }: { initial: Identity; children: ReactNode }): ReactNode {
  const queryClient = useQueryClient();
  const { data, error } = useQuery(
    useTRPC().account.me.queryOptions(undefined, { initialData: initial, refetchInterval: RECHECK_MS }),
  );
  return (
    <IdentityContext value={data}>
      {children}
      {httpStatusOf(error) === 401 && (
        <Dialog
          title="Your session has ended"
          description="Sign in again to carry on where you were."
          onClose={() => location.reload()}
        >
          <SignInForm account={data.actor} onSignedIn={() => queryClient.invalidateQueries()} />
        </Dialog>
      )}
    </IdentityContext>
  );
}
