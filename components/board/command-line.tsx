import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";

/** A command or a path, with a button that copies it. */
export function CommandLine({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className="flex items-start gap-1 rounded-md border bg-canvas pl-2">
      <code className="min-w-0 flex-1 py-1.5 text-xs wrap-anywhere">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
