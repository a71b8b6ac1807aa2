"use client";

import type { ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { STRENGTH_ORDER, STRENGTHS } from "@/components/ui/vocabulary";
import type { Strength } from "@/server/engine/verdict/judgement";
import type { StrengthCounts } from "@/server/projects/matrix/matrix";
import { setFilters } from "./filters";

/** What the satisfied provisions rest on. Each total is a filter, and says what its word means. */
export function StrengthFilter({ counts, chosen }: { counts: StrengthCounts; chosen: Strength | null }): ReactNode {
  if (chosen === null && STRENGTH_ORDER.every((each) => counts[each] === 0)) return null;
  return (
    <div role="group" aria-label="Strength" className="grid gap-1.5 border-t pt-3 sm:grid-cols-2 xl:grid-cols-4">
      <p className="col-span-full text-xs text-muted">What the satisfied provisions rest on</p>
      {STRENGTH_ORDER.map((each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === chosen}
          className="flex flex-col rounded-md border px-2.5 py-1.5 text-left hover:bg-subtle aria-pressed:border-accent aria-pressed:bg-accent-soft"
          onClick={() => setFilters({ strength: each === chosen ? null : each, status: null })}
        >
          <span className="flex items-center gap-1.5">
            <StatusIcon term={STRENGTHS[each]} size={14} />
            <span className="font-semibold tabular-nums">{counts[each]}</span> {STRENGTHS[each].word}
          </span>{" "}
          <span className="text-xs text-muted">{STRENGTHS[each].meaning}</span>
        </button>
      ))}
    </div>
  );
}
