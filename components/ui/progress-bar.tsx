import type { ReactNode } from "react";

interface ProgressBarProps {
  label: string;
  done: number;
  total: number;
  /** How far it has come. */
  words: string;
  /** What is happening. */
  aside: ReactNode;
}

export function ProgressBar({ label, done, total, words, aside }: ProgressBarProps): ReactNode {
  const percent = Math.floor((100 * done) / Math.max(1, total));
  return (
    <>
      <p className="flex flex-wrap justify-between gap-x-4">
        <span className="font-medium tabular-nums">{words}</span>
        <span className="wrap-anywhere text-muted">{aside}</span>
      </p>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        aria-valuetext={words}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </>
  );
}
