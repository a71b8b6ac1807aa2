"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { sendOnce } from "@/components/requests/send-once";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { ImportResult } from "@/server/runs/import/import-run";
import { importSentences } from "@/server/runs/import/import-words";

interface ImportPanelProps {
  /** An export that has verified. */
  file: File;
  /** The key that it was verified with, or nothing. */
  trustedKey: string;
}

function upload({ file, trustedKey }: ImportPanelProps, project: string): Promise<ImportResult> {
  const url = `/api/audit/import?${new URLSearchParams({ project, key: trustedKey })}`;
  const send = async (headers: Record<string, string>): Promise<ImportResult> => {
    const response = await fetch(url, { method: "POST", headers, body: file });
    if (!response.ok) throw new Error((await response.text()) || "The server could not import the file.");
    return (await response.json()) as ImportResult;
  };
  // That is what fetch throws when no answer comes.
  return sendOnce(`${url} ${file.name} ${file.size}`, send, (error) => error instanceof TypeError);
}

export function ImportPanel(props: ImportPanelProps): ReactNode {
  const queryClient = useQueryClient();
  const projects = useQuery(useTRPC().projects.list.queryOptions());
  const [project, setProject] = useState("");
  const send = useMutation({
    mutationFn: () => upload(props, project),
    onSuccess: () => void queryClient.invalidateQueries(),
  });
  const isTrusting = props.trustedKey.trim() !== "";
  return (
    <Panel title="Import" description="Adds a verification or a gate to a project's runs and trend, for good." padded>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          send.mutate();
        }}
      >
        <SelectField
          required
          label="Project"
          className="max-w-md"
          hint={
            isTrusting
              ? "You gave its key as trusted, so a verification's findings can count in the matrix."
              : "You gave no key to trust, so its findings will not count in the matrix."
          }
          value={project}
          onChange={(id) => {
            setProject(id);
            send.reset();
          }}
        >
          <option value="">Choose a project</option>
          {projects.data?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <div>
          <Button type="submit" needs={isTrusting ? "admin" : "operator"} busy={send.isPending}>
            Import
          </Button>
        </div>
        <ErrorNotice error={send.error ?? projects.error} />
        {send.data && (
          <Notice>
            <p role="status">{importSentences(send.data).join(" ")}</p>
            <Link href={links.run(send.data.runId)} className="text-accent underline">
              Open the run
            </Link>
          </Notice>
        )}
      </form>
    </Panel>
  );
}
