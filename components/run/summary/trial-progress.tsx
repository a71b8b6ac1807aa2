import type { ReactNode } from "react";
import type { RunDetail } from "@/server/runs/read-runs";
import { isLive } from "../stages";

/** How many controls and counterexamples have been tried, while that goes on. */
export function TrialProgress({ run }: { run: RunDetail }): ReactNode {
  const epoch = run.record.epochs.at(-1);
  if (!isLive(run) || !epoch?.trials || epoch.implementation) return null;
  const parts = [
    { name: "Controls", done: epoch.controls.length, total: epoch.trials.controls },
    { name: "Counterexamples", done: epoch.counterexamples.length, total: epoch.trials.counterexamples },
  ].filter(({ total }) => total > 0);
  const sumOf = (key: "done" | "total"): number => parts.reduce((sum, part) => sum + part[key], 0);
  const words = parts.map(({ name, done, total }) => `${name} ${done} of ${total}`).join(" · ");
  const percent = Math.floor((100 * sumOf("done")) / Math.max(1, sumOf("total")));
  return (
    <div className="flex flex-col gap-2 border-t px-4 py-3">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span className="font-medium tabular-nums">{words}</span>
        <span className="text-muted">Seeing whether the passing checks fail on broken source.</span>
      </p>
      <div
        role="progressbar"
        aria-label="Controls and counterexamples"
        aria-valuenow={percent}
        aria-valuetext={words}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}
