import clsx from "clsx";
import { Check, Circle } from "lucide-react";
import type { ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { formatDuration } from "@/components/ui/time";
import { RUN_STATES, type Term } from "@/components/ui/vocabulary";
import type { RunDetail } from "@/server/runs/read-runs";
import { STAGES, stepsOf, type Step } from "../stages";

/** A stage that is done has not passed or failed, so it takes no colour. */
const STEP_STATES: Record<Step["state"], Term> = {
  done: { word: "Done", tone: "neutral", icon: Check },
  running: RUN_STATES.RUNNING,
  stopped: { ...RUN_STATES.CANCELLED, word: "Stopped here" },
  pending: { word: "Waiting", tone: "neutral", icon: Circle },
};

function detailOf({ state, yielded, milliseconds }: Step): string {
  const words = state === "done" ? yielded : STEP_STATES[state].word;
  return [words, milliseconds !== null && formatDuration(milliseconds)].filter(Boolean).join(" · ");
}

export function StageStrip({ run }: { run: RunDetail }): ReactNode {
  const steps = stepsOf(run);
  if (steps.length === 0) return null;
  return (
    <ol
      aria-label="Stages"
      className="grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-x-3 gap-y-2 rounded-b-lg border-t bg-canvas px-4 py-2.5 text-xs xl:grid-flow-col xl:grid-cols-none"
    >
      {steps.map((step, index) => (
        <li key={index} aria-current={step.state === "running" ? "step" : undefined} className="flex gap-1.5">
          <StatusIcon term={STEP_STATES[step.state]} size={14} className="mt-px" />
          <div>
            <p className={clsx("font-medium", step.state === "pending" && "text-muted")}>{STAGES[step.stage].label}</p>
            <p className="text-muted tabular-nums">{detailOf(step)}</p>
          </div>
        </li>
      ))}
    </ol>
  );
}
