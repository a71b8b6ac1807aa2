"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/fields";
import { FileField } from "@/components/ui/file-field";
import { ErrorNotice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import type { OpenedExport } from "@/server/audit/open-export";
import { ImportPanel } from "./import-panel";
import { OpenedExportView } from "./opened-export";

const MOST_MEGABYTES = 200;

async function upload({ file, key }: { file: File; key: string }): Promise<OpenedExport> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name} is over the limit of ${MOST_MEGABYTES} MB. Check it with "onus audit verify".`);
  // It would travel in an address, which gets logged.
  if (key.includes("PRIVATE KEY")) throw new Error("That is a private key. Give the public one.");
  const response = await fetch(`/api/audit/open?${new URLSearchParams({ key })}`, { method: "POST", body: file });
  if (!response.ok) throw new Error((await response.text()) || "The server could not check the file.");
  return (await response.json()) as OpenedExport;
}

export function OpenScreen(): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const [key, setKey] = useState("");
  const open = useMutation({ mutationFn: upload });
  return (
    <Page>
      <PageHeader
        title="Open an export"
        crumbs={[{ label: "Audit", href: links.audit }]}
        description="Checks the file's chain and signatures, and recomputes its verdict from its evidence. Nothing is stored unless you import it."
      />
      <form
        className="grid gap-4 rounded-lg border bg-surface p-4 md:grid-cols-2"
        // A result must not stay up beside another file or key.
        onChange={() => open.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          if (file) open.mutate({ file, key });
        }}
      >
        <FileField
          required
          label="Export"
          hint="From a run's Audit tab, or from onus audit export."
          file={file}
          onChange={setFile}
        />
        <TextArea
          mono
          label="Key to trust (optional)"
          hint="The signer's public key, as their Settings screen shows it."
          maxLength={1000}
          value={key}
          onChange={setKey}
        />
        <div>
          <Button type="submit" variant="primary" busy={open.isPending}>
            Verify and open
          </Button>
        </div>
      </form>
      <ErrorNotice error={open.error} />
      {open.data?.valid && <ImportPanel file={open.variables.file} trustedKey={open.variables.key} />}
      {open.data && <OpenedExportView opened={open.data} />}
    </Page>
  );
}
