"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, TextField } from "@/components/ui/fields";
import { FileField } from "@/components/ui/file-field";
import type { StandardRef } from "@/server/projects/provision-ref";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";
import { uploadStandard } from "./upload-standard";

function Progress({ sent }: { sent: number }): ReactNode {
  const percent = Math.floor(sent * 100);
  return (
    <div>
      <div
        role="progressbar"
        aria-label="Upload"
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div
          className={`h-full bg-accent transition-[width] ${sent < 1 ? "" : "animate-pulse"}`}
          style={{ width: `${percent}%` }}
        />
      </div>
      <p className="mt-1.5 text-xs text-muted">{sent < 1 ? `Uploading: ${percent}%` : "Finding the provisions…"}</p>
    </div>
  );
}

interface UploadDialogProps {
  initial?: StandardRef;
  onAdded: (standard: StandardRef) => void;
  onClose: () => void;
}

export function UploadDialog({ initial, onAdded, onClose }: UploadDialogProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const extensions = useQuery(trpc.standards.extensions.queryOptions(undefined, { staleTime: Infinity })).data;
  const [file, setFile] = useState<File | null>(null);
  const [typedId, setTypedId] = useState(initial?.id);
  const [revision, setRevision] = useState(initial?.revision ?? "1");
  const [isPublic, setPublic] = useState(false);
  const [sent, setSent] = useState(0);
  const id = typedId ?? file?.name.replace(/\.[^.]*$/, "").toUpperCase() ?? "";
  const upload = useMutation({
    mutationFn: async (chosen: File) => {
      if (chosen.size > MAX_STANDARD_BYTES)
        throw new Error(
          `${chosen.name} is larger than the limit of ${MAX_STANDARD_BYTES / 2 ** 20} MB for a standard.`,
        );
      setSent(0);
      return uploadStandard({ id, revision, file: chosen, isPublic, onProgress: setSent });
    },
    // A project may have been waiting for this very standard.
    onSuccess: () =>
      Promise.all([
        queryClient.invalidateQueries(trpc.standards.list.queryFilter()),
        queryClient.invalidateQueries(trpc.settings.terms.queryFilter()),
        queryClient.invalidateQueries(trpc.projects.get.queryFilter()),
      ]),
  });
  return (
    <FormDialog
      title="Upload a standard"
      description="Onus finds its provisions and how they relate. A stored revision never changes."
      submitLabel="Upload"
      busy={upload.isPending || upload.isSuccess}
      error={upload.error}
      onSubmit={() => file && upload.mutate(file, { onSuccess: onAdded })}
      onClose={onClose}
    >
      <FileField
        label="File"
        hint={extensions && `Formats: ${extensions.join(", ")}`}
        accept={extensions?.join(",")}
        required
        disabled={upload.isPending}
        file={file}
        onChange={(chosen) => {
          setFile(chosen);
          upload.reset();
        }}
      />
      <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_10rem]">
        <TextField
          label="Id"
          hint="What requests and onus.json call it."
          placeholder="RFC6455"
          required
          maxLength={120}
          value={id}
          onChange={setTypedId}
        />
        <TextField label="Revision" required maxLength={120} value={revision} onChange={setRevision} />
      </div>
      <Checkbox
        label="This standard is public"
        hint="Otherwise it counts as licensed, and its text goes to a model beyond this machine only with your consent."
        checked={isPublic}
        onChange={setPublic}
      />
      {upload.isPending && <Progress sent={sent} />}
    </FormDialog>
  );
}
