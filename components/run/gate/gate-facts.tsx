import type { ReactNode } from "react";
import { partsOf } from "@/server/engine/packet/packet";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { Fact } from "../summary/fact";

/** What a gate was held to, and who approved. */
export function GateFacts({ run: { plan, record } }: { run: RunDetail }): ReactNode {
  if (plan.kind !== "gate") return null;
  const { base, approvedBy } = plan;
  const standards = record.set ? partsOf(record.set).map(({ standard }) => `${standard.id} ${standard.revision}`) : [];
  return (
    <dl className="flex flex-wrap gap-x-12 gap-y-3 border-t px-4 py-3 wrap-anywhere">
      <Fact name="Base">
        <span className="font-medium">{spelledOut(base.ref)}</span>
        <code className="text-xs text-muted">{base.commit.slice(0, 12)}</code>
      </Fact>
      {standards.length > 0 && (
        <Fact name={standards.length > 1 ? "Standards" : "Standard"}>{standards.join(", ")}</Fact>
      )}
      <Fact name="Approved by">{approvedBy === null ? "Nobody" : spelledOut(approvedBy)}</Fact>
    </dl>
  );
}
