import clsx from "clsx";
import { FileText, Upload } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Field } from "./fields";

type FileFieldProps = Pick<ComponentProps<"input">, "accept" | "name" | "required" | "disabled" | "multiple"> & {
  label: string;
  hint?: ReactNode;
  file: Pick<File, "name" | "size"> | null;
  onChange: (file: File | null, all: File[]) => void;
};

function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** The input itself covers the box, so dropping a file and the keyboard work as the browser has them. */
export function FileField({ label, hint, file, onChange, ...input }: FileFieldProps): ReactNode {
  const Icon = file ? FileText : Upload;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div
          className={clsx(
            "relative flex h-16 items-center justify-center gap-2 rounded-md border border-line-strong px-3 outline-accent hover:bg-canvas has-focus-visible:outline-2",
            !file && "border-dashed",
          )}
        >
          <Icon aria-hidden size={16} className="shrink-0 text-muted" />
          <span className={clsx("truncate", !file && "text-muted")}>
            {file?.name ?? "Choose a file, or drop it here"}
          </span>
          {file && <span className="shrink-0 text-xs text-muted">{formatSize(file.size)}</span>}
          <input
            type="file"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target: { files } }) => onChange(files?.[0] ?? null, [...(files ?? [])])}
            {...control}
            {...input}
          />
        </div>
      )}
    </Field>
  );
}
