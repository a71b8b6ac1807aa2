import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusIcon } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { RelativeTime } from "@/components/ui/time";
import { FRESHNESS, STATUSES } from "@/components/ui/vocabulary";
import { plural } from "@/server/platform/words";
import type { Matrix } from "@/server/projects/matrix/matrix";

const TREES = {
  CURRENT: { term: STATUSES.VIOLATED, words: "Violated in the files as they are" },
  EARLIER: { term: FRESHNESS.STALE, words: "Violated in an earlier state" },
  NOT_APPLIED: { term: FRESHNESS.NOT_APPLIED, words: "Broken by a change that was not applied" },
};

export function WatchPanel({ matrix: { rows, regressions } }: { matrix: Matrix }): ReactNode {
  const watched = rows.filter((row) => row.watched).length;
  return (
    <Panel
      title="Regression watch"
      description={
        watched > 0
          ? `Every run checks the ${plural(watched, "requirement")} with evidence bound.`
          : "Once a requirement has evidence bound, every run checks it."
      }
    >
      <LongList items={regressions} first={5} empty="No run has found a violation outside its request.">
        {({ instanceId, label, runId, at, tree }) => (
          <li key={instanceId} className="flex gap-2 px-4 py-2">
            <StatusIcon term={TREES[tree].term} className="mt-0.5" />
            <div className="min-w-0 wrap-anywhere">
              <Link href={links.run(runId)} className="font-medium hover:underline">
                {label}
              </Link>
              <p className="text-xs text-muted">
                {TREES[tree].words}, <RelativeTime at={at} />
              </p>
            </div>
          </li>
        )}
      </LongList>
    </Panel>
  );
}
