import clsx from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone";
import type { Term } from "./vocabulary";

interface BadgeProps {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", className, children }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded-md px-1.5 text-xs font-medium whitespace-nowrap",
        TONES[tone].text,
        TONES[tone].fill,
        className,
      )}
    >
      {children}
    </span>
  );
}

/** Decoration: the term's word must stand near it. */
export function StatusIcon({
  term,
  size = 16,
  className,
}: {
  term: Term;
  size?: number;
  className?: string;
}): ReactNode {
  return (
    <term.icon
      aria-hidden
      size={size}
      className={clsx("shrink-0", TONES[term.tone].text, term.spins && "animate-spin", className)}
    />
  );
}

export function StatusBadge({ term, className }: { term: Term; className?: string }): ReactNode {
  return (
    <Badge tone={term.tone} className={className}>
      <StatusIcon term={term} size={12} />
      {term.word}
    </Badge>
  );
}
