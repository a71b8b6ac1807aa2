"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface StepperProps {
  /** Counts from 0. */
  place: number;
  count: number;
  says: string;
  onChange: (place: number) => void;
}

/** A button that is really disabled would drop the focus at either end. */
const AT_END = "aria-disabled:cursor-default aria-disabled:opacity-55";

export function Stepper({ place, count, says, onChange }: StepperProps): ReactNode {
  const [first, last] = [place === 0, place === count - 1];
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button icon={ChevronLeft} aria-disabled={first} className={AT_END} onClick={() => first || onChange(place - 1)}>
        Back
      </Button>
      <Button icon={ChevronRight} aria-disabled={last} className={AT_END} onClick={() => last || onChange(place + 1)}>
        Next
      </Button>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={`${place + 1} of ${count}. ${says}`}
        className="h-8 min-w-16 flex-1 accent-accent"
        max={count - 1}
        value={place}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <span className="min-w-14 text-right text-xs text-muted tabular-nums">
        {place + 1} of {count}
      </span>
    </div>
  );
}
