"use client";

import { useMutation } from "@tanstack/react-query";
import { FileBadge } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/notice";

const TIME_TO_SAVE_MS = 60_000;

interface StatementButtonProps {
  projectId: string;
  standardId?: string;
  size?: "sm";
}

/** A plain link would show neither that the file is being made, nor why it was refused. */
async function download(address: string): Promise<void> {
  const response = await fetch(address);
  if (!response.ok) throw new Error((await response.text()) || `The server answered ${response.status}.`);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}

export function StatementButton({ projectId, standardId, size }: StatementButtonProps): ReactNode {
  const { mutate, isPending, error, reset } = useMutation({ mutationFn: download });
  return (
    <>
      <Button
        icon={FileBadge}
        size={size}
        busy={isPending}
        title="Download every provision with its evidence and signed trails, for an auditor"
        onClick={() => mutate(links.statement(projectId, standardId))}
      >
        {standardId === undefined ? "Conformance statement on all standards" : "Conformance statement"}
      </Button>
      {error && (
        <Dialog title="The statement could not be made" onClose={reset}>
          <ErrorNotice error={error} />
        </Dialog>
      )}
    </>
  );
}
