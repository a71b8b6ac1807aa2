import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { TextBlock } from "@/components/ui/text-block";
import { formatDuration } from "@/components/ui/time";
import type { CommandResult } from "@/server/platform/processes/command-result";

/** A command and what it printed. One that did not pass starts open. */
export function CommandOutput({
  result,
  open = result.outcome !== "PASSED",
}: {
  result: CommandResult;
  open?: boolean;
}): ReactNode {
  const { command, output, durationMs } = result;
  // Many checks share one long output, so it is drawn only where it is opened.
  const [opened, setOpened] = useState(false);
  return (
    <details open={open} onToggle={() => setOpened(true)} className="group rounded-md border bg-canvas">
      <summary className="flex list-none items-start gap-1.5 rounded-md px-2 py-1.5 text-xs">
        <ChevronRight aria-hidden size={14} className="mt-px shrink-0 text-muted group-open:rotate-90" />
        <code className="min-w-0 flex-1 wrap-anywhere">{command}</code>
        <span className="text-muted tabular-nums">{formatDuration(durationMs)}</span>
      </summary>
      {output.trim() ? (
        <TextBlock label={`Output of ${command}`} className="max-h-64 border-t">
          {open || opened ? output.trimEnd() : ""}
        </TextBlock>
      ) : (
        <p className="border-t px-3 py-2 text-xs text-muted">It printed nothing.</p>
      )}
    </details>
  );
}
