import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { STRENGTH_ORDER, STRENGTHS } from "@/components/ui/vocabulary";
import type { Strength } from "@/server/engine/verdict/judgement";
import { ROW_STATUSES, type Counts, type RowStatus, type StrengthCounts } from "@/server/projects/matrix/matrix";
import { STANDING_FILLS, STANDING_TERMS } from "./terms";

const STRENGTH_FILLS: Record<Strength, string> = {
  CHALLENGED: "bg-good",
  TESTED: "bg-good/70",
  READ: "bg-good/45",
  UNCONTROLLED: "bg-[repeating-linear-gradient(135deg,var(--color-good)_0_2px,var(--color-good-soft)_2px_5px)]",
};

interface Standing {
  counts: Counts;
  /** Divides the satisfied provisions by what they rest on. */
  strengths?: StrengthCounts;
}

interface Part {
  filter: { status?: RowStatus; strength?: Strength };
  count: number;
  word: string;
  fill: string;
}

function partsOf({ counts, strengths }: Standing): Part[] {
  const strong = STRENGTH_ORDER.map((strength) => ({
    filter: { strength },
    count: strengths?.[strength] ?? 0,
    word: `satisfied (${STRENGTHS[strength].word.toLowerCase()})`,
    fill: STRENGTH_FILLS[strength],
  }));
  const divided = strong.reduce((sum, { count }) => sum + count, 0);
  const plain = ROW_STATUSES.map((status) => ({
    filter: { status },
    count: counts[status] - (status === "SATISFIED" ? divided : 0),
    word: STANDING_TERMS[status].word.toLowerCase(),
    fill: STANDING_FILLS[status],
  }));
  return [...strong, ...plain].filter(({ count }) => count > 0);
}

export function StandingBar({ className, ...standing }: Standing & { className: string }): ReactNode {
  const parts = partsOf(standing);
  const words = parts.map(({ count, word }) => `${count} ${word}`).join(", ") || "none";
  return (
    <span
      role="img"
      aria-label={words}
      title={words}
      className={clsx("flex gap-px overflow-hidden rounded-full", className)}
    >
      {parts.map(({ word, fill, count }) => (
        <span key={word} className={clsx("min-w-0.5", fill)} style={{ flex: count }} />
      ))}
    </span>
  );
}

/** The bar in words. Each count leads to its provisions. */
export function StandingLegend({
  linkTo,
  ...standing
}: Standing & { linkTo: (filter: Part["filter"]) => string }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-3 text-xs text-muted">
      {partsOf(standing).map(({ filter, count, word, fill }) => (
        <Link key={word} href={linkTo(filter)} className="flex h-6 items-center gap-1.5 hover:text-ink hover:underline">
          <span className={clsx("size-2.5 rounded-xs", fill)} />
          {count} {word}
        </Link>
      ))}
    </p>
  );
}
