import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { TextBlock } from "@/components/ui/text-block";
import { setUrlParams } from "@/components/ui/use-url-state";

interface DisclosureProps {
  /** What a click shows, by its caption. */
  texts: Record<string, string>;
  children: ReactNode;
}

/** A row of the Activity tab. Opening one pins the tab, which would otherwise give way when the run ends. */
export function Disclosure({ texts, children }: DisclosureProps): ReactNode {
  return (
    <details
      className="group"
      onToggle={({ currentTarget }) => currentTarget.open && setUrlParams({ tab: "activity" })}
    >
      <summary className="flex list-none items-start gap-2 px-4 py-2 -outline-offset-2 hover:bg-canvas">
        <ChevronRight aria-hidden size={14} className="mt-0.75 shrink-0 text-muted group-open:rotate-90" />
        <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 gap-y-1 wrap-anywhere">{children}</span>
      </summary>
      <div className="flex flex-wrap gap-3 px-4 pt-1 pb-3 sm:pl-9.5">
        {Object.entries(texts).map(([caption, text]) => (
          <div key={caption} className="min-w-0 flex-1 basis-72">
            <p className="mb-1 text-xs text-muted">{caption}</p>
            <TextBlock label={caption} className="max-h-72 rounded-md border bg-canvas">
              {text.trimEnd() || "(nothing)"}
            </TextBlock>
          </div>
        ))}
      </div>
    </details>
  );
}
