import type { ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { Prose } from "@/components/ui/prose";
import type { Term } from "@/components/ui/vocabulary";

interface EvidenceItemProps {
  term: Term;
  /** Says in words what the icon shows. */
  sentence: string;
  children?: ReactNode;
}

export function EvidenceItem({ term, sentence, children }: EvidenceItemProps): ReactNode {
  return (
    <div className="flex gap-2">
      <StatusIcon term={term} size={14} className="mt-0.75" />
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <p className="wrap-anywhere">
          <Prose>{sentence}</Prose>
        </p>
        {children}
      </div>
    </div>
  );
}
