import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { STATUSES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { ProvisionEvidence } from "./provision-evidence";

/** Bound provisions outside the packet, regressions first. */
export function WatchPanel({ run }: { run: RunDetail }): ReactNode {
  const { watched, epochs } = run.record;
  if (watched.length === 0) return null;
  const violated = new Set(epochs.at(-1)?.regressions.map(refKey));
  const ordered = watched.toSorted((a, b) => Number(violated.has(refKey(b))) - Number(violated.has(refKey(a))));
  return (
    <Panel
      title="Regression watch"
      count={watched.length}
      description="Provisions outside the packet that the project binds. The verdict does not speak of them."
    >
      <LongList items={ordered} first={Math.max(5, violated.size)}>
        {(provision) => (
          <li
            key={refKey(provision)}
            className="grid gap-x-8 gap-y-3 px-4 py-3 md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]"
          >
            <div>
              <div className="flex flex-wrap items-center gap-2">
                <Link href={links.provision(provision)} className="font-medium hover:text-accent hover:underline">
                  {provision.label}
                </Link>
                {violated.has(refKey(provision)) && <StatusBadge term={STATUSES.VIOLATED} />}
              </div>
              <p className="mt-1 wrap-anywhere whitespace-pre-line">{spelledOut(provision.text)}</p>
            </div>
            <ProvisionEvidence run={run} provision={provision} />
          </li>
        )}
      </LongList>
    </Panel>
  );
}
