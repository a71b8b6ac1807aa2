import type { ReactNode } from "react";
import { Trail } from "@/components/audit/trail";
import { uniqueBy } from "@/server/base/collections";
import type { RunDetail } from "@/server/runs/read-runs";
import { membersOf } from "./members";

export function AuditTab({ run: { id, record } }: { run: RunDetail }): ReactNode {
  const members = membersOf(record).map(({ provision }) => provision);
  const provisions = [...members, ...(record.prePass?.retrieved ?? []), ...record.watched];
  return <Trail runId={id} provisions={uniqueBy(provisions, ({ instanceId }) => instanceId)} />;
}
