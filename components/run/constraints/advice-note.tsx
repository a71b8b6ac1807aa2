import type { ReactNode } from "react";
import { Clause } from "@/components/ui/prose";
import { VIEWS } from "@/server/coding/passes/advice";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";

/** The post-check's view of one provision. It has no colour, icon or badge, so that it is never read as a status. */
export function AdviceNote({ run, provision }: { run: RunDetail; provision: ProvisionRef }): ReactNode {
  const advice = run.record.postCheck?.advice.find((each) => refKey(each.provision) === refKey(provision));
  if (!advice) return null;
  const { view, reason, quotation, quotationDropped } = advice;
  return (
    <div
      role="note"
      aria-label="Advice"
      className="mt-2 border-l-2 border-dashed pl-2.5 text-xs wrap-anywhere text-muted"
    >
      <p>
        <span className="font-medium">Model&apos;s advice, which decides nothing:</span> {VIEWS[view]}.{" "}
        {reason && <Clause>{reason}</Clause>}
      </p>
      {quotation && (
        <code className="mt-0.5 block whitespace-pre-wrap">
          {quotation.file}:{quotation.line}: {quotation.text}
        </code>
      )}
      {quotationDropped && <p className="mt-0.5">It quoted a line that the source does not hold.</p>}
    </div>
  );
}
