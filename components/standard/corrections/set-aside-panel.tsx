"use client";

import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { modalityTerm } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { KeywordRef } from "@/server/standards/corrections/correction";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { AsideGroup } from "@/server/standards/store/extraction-report";
import { PlaceLink } from "../place-link";
import { BODY, ROW } from "./row-style";

interface SetAsideProps {
  standard: StandardRef;
  groups: AsideGroup[];
  onTakeBack: (provisions: AsideGroup["provisions"]) => void;
  keywordRow: (keyword: KeywordRef) => ReactNode;
}

const FIRST_ROWS = 3;

export function SetAsidePanel({ standard, groups, onTakeBack, keywordRow }: SetAsideProps): ReactNode {
  if (groups.length === 0) return null;
  const provisionRow = (provision: AsideGroup["provisions"][number]): ReactNode => (
    <li key={provision.instanceId} className={ROW}>
      <div className={BODY}>
        <p className="flex items-center gap-2">
          <PlaceLink standard={standard} at={{ provision: provision.instanceId }} className="link">
            {provision.label}
          </PlaceLink>
          <StatusBadge term={modalityTerm(provision.modality)} />
        </p>
        <p className="line-clamp-3 text-muted">{spelledOut(provision.text)}</p>
      </div>
      <Button needs="admin" size="sm" variant="ghost" onClick={() => onTakeBack([provision])}>
        Take back
      </Button>
    </li>
  );
  return (
    <Panel
      title="Set aside"
      count={groups.reduce((sum, { provisions, keywords }) => sum + provisions.length + keywords.length, 0)}
      description="These read like provisions, but seem to require nothing, and are not judged. Take back any that do."
    >
      <div className="divide-y">
        {groups.map(({ reason, provisions, keywords }) => (
          <div key={reason} role="group" aria-label={reason}>
            <div className="flex min-h-11 items-center gap-2 border-b px-4 py-2">
              <h3 className="min-w-0 font-medium first-letter:uppercase wrap-anywhere">{reason}</h3>
              <span className="mr-auto text-xs text-muted tabular-nums">{provisions.length + keywords.length}</span>
              {provisions.length > 1 && (
                <Button needs="admin" size="sm" onClick={() => onTakeBack(provisions)}>
                  Take back all {provisions.length}
                </Button>
              )}
            </div>
            <LongList items={[...provisions, ...keywords]} first={FIRST_ROWS}>
              {(item) => ("keyword" in item ? keywordRow(item) : provisionRow(item))}
            </LongList>
          </div>
        ))}
      </div>
    </Panel>
  );
}
