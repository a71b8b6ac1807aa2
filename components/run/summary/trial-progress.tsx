import type { ReactNode } from "react";
import { ProgressBar } from "@/components/ui/progress-bar";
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
  return (
    <div className="flex flex-col gap-2 border-t px-4 py-3">
      <ProgressBar
        label="Controls and counterexamples"
        done={sumOf("done")}
        total={sumOf("total")}
        words={words}
        aside="Seeing whether the passing checks fail on broken source."
      />
    </div>
  );
}
