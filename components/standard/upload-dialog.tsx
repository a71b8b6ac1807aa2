"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRef, useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, TextField } from "@/components/ui/fields";
import { findFormat } from "@/server/standards/formats/registry";
import { checkStandardSize } from "@/server/standards/limits";
import type { StandardRef } from "@/server/standards/provision-ref";
import { ChosenFiles, fileToUpload, nameOfChoice } from "./chosen-files";
import { ProgressBar, ReadingProgress, useIngest } from "./ingest-progress";
import { uploadStandard } from "./upload-standard";

interface UploadDialogProps {
  initial?: StandardRef;
  onAdded: (standard: StandardRef) => void;
  onClose: () => void;
}

const NO_COLUMNS = { textColumn: "", idColumn: "" };

export function UploadDialog({ initial, onAdded, onClose }: UploadDialogProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [files, setFiles] = useState<File[]>([]);
  const [typedId, setTypedId] = useState(initial?.id);
  const [revision, setRevision] = useState(initial?.revision ?? "1");
  const [isPublic, setPublic] = useState(false);
  const [columns, setColumns] = useState(NO_COLUMNS);
  const [sent, setSent] = useState(0);
  const id = typedId ?? nameOfChoice(files).toUpperCase();
  const stop = useRef<AbortController>(null);
  const upload = useMutation({
    mutationFn: async () => {
      setSent(0);
      stop.current = new AbortController();
      const file = await fileToUpload(files);
      checkStandardSize(file.size, file.name);
      stop.current.signal.throwIfAborted();
      return uploadStandard({
        id,
        revision,
        file,
        isPublic,
        columns,
        signal: stop.current.signal,
        onProgress: setSent,
      });
    },
    // A project may have been waiting for this very standard.
    onSuccess: () =>
      Promise.all([
        queryClient.invalidateQueries(trpc.standards.list.queryFilter()),
        queryClient.invalidateQueries(trpc.settings.terms.queryFilter()),
        queryClient.invalidateQueries(trpc.projects.get.queryFilter()),
      ]),
  });
  const ingest = useIngest({ id: id.trim(), revision: revision.trim() }, upload.isPending && sent === 1);
  return (
    <FormDialog
      title="Upload a standard"
      description="Onus finds its provisions and how they relate. A stored revision never changes."
      submitLabel="Upload"
      busy={upload.isPending || upload.isSuccess}
      error={upload.error}
      onSubmit={() => files.length > 0 && upload.mutate(undefined, { onSuccess: onAdded })}
      onClose={() => {
        stop.current?.abort();
        onClose();
      }}
    >
      <ChosenFiles
        files={files}
        disabled={upload.isPending}
        onChange={(chosen) => {
          setFiles(chosen);
          setColumns(NO_COLUMNS);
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
      {files.some(({ name }) => findFormat(name)?.hasColumns) && (
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label="Text column"
            hint="The heading above the requirements."
            placeholder="Found by itself"
            maxLength={200}
            value={columns.textColumn}
            onChange={(textColumn) => setColumns({ ...columns, textColumn })}
          />
          <TextField
            label="Id column"
            hint="The heading above their ids."
            placeholder="Found by itself"
            maxLength={200}
            value={columns.idColumn}
            onChange={(idColumn) => setColumns({ ...columns, idColumn })}
          />
        </div>
      )}
      <Checkbox
        label="This standard is public"
        hint="Otherwise it counts as licensed, and its text goes to a model beyond this machine only with your consent."
        checked={isPublic}
        onChange={setPublic}
      />
      {upload.isPending &&
        (sent < 1 ? <ProgressBar fraction={sent} words="Uploading" /> : <ReadingProgress ingest={ingest} />)}
    </FormDialog>
  );
}
