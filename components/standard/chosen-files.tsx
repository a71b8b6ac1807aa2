"use client";

import { FolderOpen } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FileField } from "@/components/ui/file-field";
import { plural } from "@/server/platform/words";
import { treeOf } from "@/server/standards/bundle/file-tree";
import { inNaturalOrder, stemOf } from "@/server/standards/bundle/paths";
import { FORMATS } from "@/server/standards/formats/registry";

const EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

const folderOfChoice = ([first]: File[]): string | undefined => first?.webkitRelativePath.split("/")[0] || undefined;

/** The folder's name, or the first file's. */
export function nameOfChoice(files: File[]): string {
  return folderOfChoice(files) ?? stemOf(inNaturalOrder(files.map(({ name }) => name))[0] ?? "");
}

/** Several files are packed here as the command line packs them, so that a folder's images are never sent. */
export async function fileToUpload(files: File[]): Promise<File> {
  const [[first], folder] = [files, folderOfChoice(files)];
  if (first && files.length === 1 && folder === undefined) return first;
  const { gather, sourceOf } = await import("@/server/standards/bundle/gather");
  const byPath = new Map(files.map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file]));
  const tree = treeOf(
    byPath.keys(),
    async (path) => new Uint8Array((await byPath.get(path)?.arrayBuffer()) ?? new ArrayBuffer(0)),
  );
  const named = folder === undefined ? { files: [...byPath.keys()], folders: [] } : { files: [], folders: [""] };
  const { fileName, bytes } = sourceOf(await gather(tree, named), folder);
  return new File([bytes as BlobPart], fileName);
}

interface ChosenFilesProps {
  files: File[];
  disabled: boolean;
  onChange: (files: File[]) => void;
}

export function ChosenFiles({ files, disabled, onChange }: ChosenFilesProps): ReactNode {
  const folderInput = useRef<HTMLInputElement>(null);
  const [[first = null], folder] = [files, folderOfChoice(files)];
  const several = {
    name: [folder, plural(files.length, "file")].filter(Boolean).join(", "),
    size: files.reduce((sum, { size }) => sum + size, 0),
  };
  return (
    <div className="grid gap-2">
      <FileField
        label="File"
        hint={`One file, or a standard's chapters. Formats: ${EXTENSIONS.join(", ")}`}
        accept={EXTENSIONS.join(",")}
        multiple
        required={!first}
        disabled={disabled}
        file={folder !== undefined || files.length > 1 ? several : first}
        onChange={(_first, all) => onChange(all)}
      />
      <div>
        <Button size="sm" icon={FolderOpen} disabled={disabled} onClick={() => folderInput.current?.click()}>
          Choose a folder
        </Button>
        <input
          ref={folderInput}
          type="file"
          hidden
          {...{ webkitdirectory: "" }}
          onChange={({ target }) => {
            if (target.files?.length) onChange([...target.files]);
            target.value = "";
          }}
        />
      </div>
    </div>
  );
}
