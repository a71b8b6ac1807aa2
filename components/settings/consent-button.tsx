"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import type { StandardRef } from "@/server/standards/provision-ref";
import { useTermsRefresh } from "./use-terms-refresh";

/** Its dialog is a form, so it must not stand inside another. */
export function ConsentButton({ standard, endpoint }: { standard: StandardRef; endpoint: string }): ReactNode {
  const { id, revision } = standard;
  const [open, setOpen] = useState(false);
  const give = useMutation(useTRPC().settings.giveConsent.mutationOptions(useTermsRefresh()));
  const close = (): void => {
    setOpen(false);
    give.reset();
  };
  return (
    <>
      <Button needs="admin" size="sm" onClick={() => setOpen(true)}>
        Give consent
      </Button>
      {open && (
        <FormDialog
          title={`Send ${id} ${revision} beyond this machine?`}
          description={
            <>
              Runs that use the model will send text of this licensed standard to <Code>{endpoint}</Code>. Consent only
              if its licence allows that.
            </>
          }
          submitLabel="I consent"
          busy={give.isPending}
          error={give.error}
          onSubmit={() => give.mutate({ id, revision, endpoint }, { onSuccess: close })}
          onClose={close}
        >
          <p className="text-muted">
            It covers this revision and this endpoint alone, and goes into the audit trail with your name. You can
            withdraw it in Settings, but text that was sent cannot be called back.
          </p>
        </FormDialog>
      )}
    </>
  );
}
