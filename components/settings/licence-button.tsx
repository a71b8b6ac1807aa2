"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import type { Licence } from "@/server/platform/model/consent";
import type { StandardRef } from "@/server/standards/provision-ref";
import { useTermsRefresh } from "./use-terms-refresh";

const CONSEQUENCES: Record<Licence, string> = {
  PUBLIC: "Its text may then go to any model, wherever that runs, and nobody is asked for consent.",
  LICENSED: "Its text then goes beyond this machine only to an endpoint that has consent.",
};

/** Changes a standard's licence to the other one. */
export function LicenceButton({ standard }: { standard: StandardRef & { licence: Licence } }): ReactNode {
  const { id, revision } = standard;
  const licence = standard.licence === "PUBLIC" ? "LICENSED" : "PUBLIC";
  const [open, setOpen] = useState(false);
  const set = useMutation(useTRPC().settings.setLicence.mutationOptions(useTermsRefresh()));
  const label = `Mark ${licence.toLowerCase()}`;
  return (
    <>
      <Button needs="admin" size="sm" variant="ghost" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <FormDialog
          title={`Mark ${id} ${revision} as ${licence.toLowerCase()}?`}
          description={CONSEQUENCES[licence]}
          submitLabel={label}
          busy={set.isPending}
          error={set.error}
          onSubmit={() => set.mutate({ id, revision, licence }, { onSuccess: () => setOpen(false) })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
