import { BadgeCheck, Download } from "lucide-react";
import type { ReactNode } from "react";
import { Trail } from "@/components/audit/trail";
import { buttonClass } from "@/components/ui/button";
import { uniqueBy } from "@/server/platform/collections";
import type { RunDetail } from "@/server/runs/read-runs";
import { membersOf } from "./members";
import { isLive } from "./stages";

function Downloads({ run: { id, verdict } }: { run: RunDetail }): ReactNode {
  const api = `/api/runs/${encodeURIComponent(id)}`;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="flex-1 basis-64 text-muted">
        The export is one signed file, from which anyone can check this trail and recompute its verdict.
      </p>
      <a download href={`${api}/export`} className={buttonClass({ size: "sm" })}>
        <Download aria-hidden size={14} />
        Download export
      </a>
      {verdict && (
        <a download href={`${api}/attestation`} className={buttonClass({ size: "sm" })}>
          <BadgeCheck aria-hidden size={14} />
          Download attestation
        </a>
      )}
    </div>
  );
}

export function AuditTab({ run }: { run: RunDetail }): ReactNode {
  const { id, chain, record } = run;
  const members = membersOf(record).map(({ provision }) => provision);
  const provisions = [...members, ...(record.prePass?.retrieved ?? []), ...record.watched];
  return (
    <div className="flex flex-col gap-3">
      {!isLive(run) && <Downloads run={run} />}
      <Trail
        run={{
          id,
          chain,
          provisions: uniqueBy(provisions, ({ instanceId }) => instanceId),
          stages: [...new Set(record.stages.map(({ stage }) => stage))],
          epochs: record.epochs.map(({ epoch }) => epoch),
        }}
      />
    </div>
  );
}
