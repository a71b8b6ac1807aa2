import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Prose } from "@/components/ui/prose";
import { RelativeTime } from "@/components/ui/time";
import { runCitedBy } from "@/server/boards/engine/citation";
import type { HistoryRow } from "@/server/boards/engine/reduce";
import { LANE_TERMS } from "./terms";

function CitedRun({ id }: { id: string | null }): ReactNode {
  if (id === null) return null;
  return (
    <>
      {" · "}
      <Link className="link" href={links.run(id)}>
        Its run
      </Link>
    </>
  );
}

/** Newest first. One package's rows keep the order in which they were applied. */
export function History({ rows, showPackage }: { rows: HistoryRow[]; showPackage?: boolean }): ReactNode {
  const ordered = showPackage ? rows.toSorted((one, other) => Date.parse(one.at) - Date.parse(other.at)) : rows;
  return (
    <LongList items={ordered.toReversed()} first={showPackage ? 8 : 4} empty="No move has been logged.">
      {(row) => (
        <li key={row.event_id} className="px-4 py-2 text-xs">
          <p className="flex flex-wrap items-center gap-1.5">
            {showPackage && <span className="font-mono font-semibold">{row.wp_id}</span>}
            <span className="text-muted">{LANE_TERMS[row.from_lane].word}</span>
            <ArrowRight role="img" aria-label="to" size={12} className="text-muted" />
            <StatusBadge term={LANE_TERMS[row.to_lane]} />
            {row.force && <Badge>Forced</Badge>}
            {!row.applied && <Badge tone="warn">Stale, not applied</Badge>}
          </p>
          {row.reason && (
            <p className="mt-1 line-clamp-6 wrap-anywhere">
              <Prose>{row.reason}</Prose>
            </p>
          )}
          <p className="mt-1 wrap-anywhere text-muted">
            {row.actorName} · {Number.isNaN(Date.parse(row.at)) ? row.at : <RelativeTime at={row.at} />}
            <CitedRun id={runCitedBy(row)} />
          </p>
        </li>
      )}
    </LongList>
  );
}
