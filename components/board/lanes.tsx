"use client";

import type { ReactNode } from "react";
import { Badge, StatusIcon } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import type { LaneOrUnseeded } from "@/server/boards/engine/lanes";
import type { MissionView, WorkPackage } from "@/server/boards/engine/missions";
import { listSome, plural } from "@/server/platform/words";
import { LANE_ORDER, LANE_TERMS } from "./terms";
import { reviewTerm, type PackageReview, type Reviews } from "./use-reviews";

const SHOWN_ONLY_WHEN_USED: LaneOrUnseeded[] = ["genesis", "blocked", "canceled"];

interface CardProps {
  work: WorkPackage;
  review: PackageReview | undefined;
  isNext: boolean;
  selected: boolean;
  onSelect: (id: string | null) => void;
}

function PackageCard({ work, review, isNext, selected, onSelect }: CardProps): ReactNode {
  const { id, title, holder, dependencies, waitingFor, ended } = work;
  const verdict = review?.review && reviewTerm(review.review);
  const waits = waitingFor.length > 0 && !ended;
  const facts = [
    !waits && dependencies.length > 0 && `After ${listSome(dependencies)}`,
    holder,
    review?.provisions.length && plural(review.provisions.length, "provision"),
  ].filter(Boolean);
  return (
    <button
      type="button"
      aria-pressed={selected}
      onClick={() => onSelect(selected ? null : id)}
      className="flex size-full flex-col gap-0.5 rounded-md border border-line-strong bg-surface px-2.5 py-2 text-left wrap-anywhere hover:bg-canvas aria-pressed:border-accent aria-pressed:ring aria-pressed:ring-accent"
    >
      <span className="flex h-5 w-full items-center justify-between gap-2">
        <span className="font-mono text-xs font-semibold">{id}</span>
        {isNext && <Badge tone="accent">Next</Badge>}
      </span>
      {title !== id && <span className="line-clamp-2">{title}</span>}
      {waits && <span className="text-xs text-warn">Waits for {listSome(waitingFor)}</span>}
      {facts.length > 0 && <span className="line-clamp-2 text-xs text-muted">{facts.join(" · ")}</span>}
      {verdict && (
        <span className="mt-0.5 flex gap-1 text-xs">
          <StatusIcon term={verdict} size={12} className="mt-0.5" />
          {verdict.word}
        </span>
      )}
    </button>
  );
}

interface LanesProps {
  view: MissionView;
  reviews: Reviews | undefined;
  selected: string | null;
  onSelect: (id: string | null) => void;
}

/** A lane is a row, since on a real board most packages lie in one or two lanes. */
export function Lanes({ view, reviews, selected, onSelect }: LanesProps): ReactNode {
  const lanes = LANE_ORDER.map((lane) => ({ lane, packages: view.packages.filter((work) => work.lane === lane) }));
  return (
    <Panel title="Lanes" count={view.packages.length}>
      <div className="divide-y">
        {lanes
          .filter(({ lane, packages }) => packages.length > 0 || !SHOWN_ONLY_WHEN_USED.includes(lane))
          .map(({ lane, packages }) => (
            <div key={lane} role="group" aria-label={LANE_TERMS[lane].word} className="flex flex-wrap gap-2 px-4 py-2">
              <h3 className="flex h-5 w-32 items-center gap-1.5">
                <StatusIcon term={LANE_TERMS[lane]} size={14} />
                <span className={packages.length > 0 ? "font-medium" : "text-muted"}>{LANE_TERMS[lane].word}</span>
                <span className="text-xs text-muted tabular-nums">{packages.length}</span>
              </h3>
              {packages.length > 0 && (
                <ul className="grid min-w-0 flex-1 basis-72 grid-cols-[repeat(auto-fill,minmax(min(12rem,45%),1fr))] gap-2">
                  {packages.map((work) => (
                    <li key={work.id}>
                      <PackageCard
                        work={work}
                        review={reviews?.packages[work.id]}
                        isNext={work.id === view.query.wp_id}
                        selected={work.id === selected}
                        onSelect={onSelect}
                      />
                    </li>
                  ))}
                </ul>
              )}
            </div>
          ))}
      </div>
    </Panel>
  );
}
