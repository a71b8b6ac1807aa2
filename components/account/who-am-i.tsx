"use client";

import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { IconButton } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { useIdentity } from "./identity";
import { ROLE_TERMS } from "./role-field";
import { signOut } from "./session";

export function WhoAmI(): ReactNode {
  const identity = useIdentity();
  const leave = useMutation({ mutationFn: signOut, onSuccess: () => location.assign(links.signIn) });
  if (!identity) return null;
  return (
    <div role="group" aria-label="Signed in" className="mt-2 flex flex-wrap items-center gap-1 border-t pt-3 pl-2.5">
      <div className="min-w-0 flex-1">
        <p title={identity.actor} className="truncate font-medium">
          {identity.actor}
        </p>
        <p className="text-xs text-muted">{ROLE_TERMS[identity.role].label}</p>
      </div>
      <IconButton icon={LogOut} label="Sign out" busy={leave.isPending} onClick={() => leave.mutate()} />
      <ErrorNotice error={leave.error} />
    </div>
  );
}
