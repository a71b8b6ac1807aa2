import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ProvisionContext } from "@/components/standard/provision-context";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { ALREADY_FAILING, LOST_EVIDENCE, STATUSES, type Term } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { ProvisionEvidence } from "./provision-evidence";

const WORST_FIRST: (Term | undefined)[] = [STATUSES.VIOLATED, LOST_EVIDENCE, ALREADY_FAILING, undefined];

function Mark({ term }: { term: Term | undefined }): ReactNode {
  return term && <StatusBadge term={term} />;
}

/** Bound provisions outside the packet, regressions first. */
export function WatchPanel({ run }: { run: RunDetail }): ReactNode {
  const { watched, epochs } = run.record;
  if (watched.length === 0) return null;
  const { regressions = [], alreadyFailing = [] } = epochs.at(-1) ?? {};
  const marks = new Map<string, Term>([
    ...alreadyFailing.map((each) => [refKey(each), ALREADY_FAILING] as const),
    ...regressions.map(
      (each) => [refKey(each), each.status === "VIOLATED" ? STATUSES.VIOLATED : LOST_EVIDENCE] as const,
    ),
  ]);
  const rankOf = (provision: ProvisionRef): number => WORST_FIRST.indexOf(marks.get(refKey(provision)));
  const ordered = watched.toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <Panel
      title="Regression watch"
      count={watched.length}
      description="Provisions outside the packet that the project binds. The verdict does not speak of them."
    >
      <LongList items={ordered} first={Math.max(5, regressions.length)}>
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
                <Mark term={marks.get(refKey(provision))} />
              </div>
              <ProvisionContext provision={provision} />
              <p className="mt-1 wrap-anywhere whitespace-pre-line">{spelledOut(provision.text)}</p>
            </div>
            <ProvisionEvidence run={run} provision={provision} />
          </li>
        )}
      </LongList>
    </Panel>
  );
}
