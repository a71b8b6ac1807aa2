"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Checkbox } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { plural } from "@/server/platform/words";
import { standardName, type StandardRef } from "@/server/standards/provision-ref";

interface SwitchPlanProps {
  projectId: string;
  from: StandardRef;
  to: StandardRef;
  carryOver: boolean;
  onCarryOver: (wanted: boolean) => void;
}

function Rows({ label, rows }: { label: string; rows: [title: string, detail: string][] }): ReactNode {
  return (
    <ul
      aria-label={label}
      tabIndex={0}
      className="mt-1.5 flex max-h-40 flex-col gap-1 overflow-y-auto text-xs wrap-anywhere"
    >
      {rows.map(([title, detail], index) => (
        <li key={index}>
          <span className="font-medium">{title}</span>: {detail}
        </li>
      ))}
    </ul>
  );
}

/** What a switch would do to the project's entries. */
export function SwitchPlan({ projectId, from, to, carryOver, onCarryOver }: SwitchPlanProps): ReactNode {
  const plan = useQuery(
    useTRPC().standards.switchPlan.queryOptions({ projectId, standard: to, replaces: from.id }, { gcTime: 0 }),
  );
  return (
    <Loaded query={plan} rows={2}>
      {({ carried, flagged, cautions }) => (
        <>
          {carried.length > 0 && (
            <div>
              <Checkbox
                label={`Carry over ${plural(carried.length, "binding")} whose text is unchanged`}
                hint={carryOver ? undefined : `Left with ${standardName(from)}, they bind nothing.`}
                checked={carryOver}
                onChange={onCarryOver}
              />
              {carryOver && (
                <div className="pl-6 text-muted">
                  <Rows
                    label="Carried over"
                    rows={carried.map(({ title, renamed }) => [
                      title,
                      renamed.map((each) => `${each.from} becomes ${each.to}`).join(", ") || "as it is",
                    ])}
                  />
                </div>
              )}
            </div>
          )}
          {flagged.length > 0 && (
            <Notice tone="warn" title={`${plural(flagged.length, "binding")} will need a look`}>
              What has changed binds nothing until you edit the entry and choose its provisions again.
              <Rows label="Flagged" rows={flagged.map(({ title, reason }) => [title, reason])} />
            </Notice>
          )}
          {cautions.map((caution) => (
            <Notice key={caution} tone="warn">
              {caution}
            </Notice>
          ))}
          <Link href={links.diff(from, to, projectId)} className="link self-start">
            See what differs from {standardName(from)}
          </Link>
        </>
      )}
    </Loaded>
  );
}
