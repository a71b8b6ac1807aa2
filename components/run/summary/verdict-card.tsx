import clsx from "clsx";
import type { ReactNode } from "react";
import { DemonstrationProgress } from "@/components/demonstrate/demonstration-progress";
import { StatusBadge, StatusIcon } from "@/components/ui/badge";
import { Prose } from "@/components/ui/prose";
import { TONES } from "@/components/ui/tone";
import type { RunDetail } from "@/server/runs/read-runs";
import { GateFacts } from "../gate/gate-facts";
import { FreshnessMark } from "./freshness";
import { headlineOf } from "./headline";
import { ScopeFacts } from "./scope-facts";
import { setbackTerms } from "./setbacks";
import { StageStrip } from "./stage-strip";
import { StandardVerdicts } from "./standard-verdicts";
import { TrialProgress } from "./trial-progress";
import { UnsandboxedMark } from "./unsandboxed-mark";

/** `children` stand right below the verdict. */
export function VerdictCard({ run, children }: { run: RunDetail; children?: ReactNode }): ReactNode {
  const { term, scope } = headlineOf(run);
  return (
    <section aria-label="Verdict" className="min-w-0 rounded-lg border bg-surface">
      <div className="flex flex-wrap items-start gap-3 p-4">
        <span className={clsx("grid size-11 shrink-0 place-items-center rounded-lg", TONES[term.tone].fill)}>
          <StatusIcon term={term} size={22} />
        </span>
        <div aria-live="polite" className="min-w-0 flex-1 basis-56">
          <h2
            className={clsx(
              "text-lg leading-6 font-semibold tracking-tight",
              term.tone !== "neutral" && TONES[term.tone].text,
            )}
          >
            {term.word}
          </h2>
          <p className="wrap-anywhere whitespace-pre-wrap text-muted">
            <Prose>{scope}</Prose>
          </p>
        </div>
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {run.verdict === "NOT COMPLIANT" &&
            setbackTerms(run).map((each) => <StatusBadge key={each.word} term={each} />)}
          <UnsandboxedMark record={run.record} />
          <FreshnessMark run={run} />
        </div>
      </div>
      {children}
      <GateFacts run={run} />
      <StandardVerdicts run={run} />
      {run.plan.kind === "demonstrate" ? <DemonstrationProgress run={run} /> : <ScopeFacts record={run.record} />}
      <TrialProgress run={run} />
      <StageStrip run={run} />
    </section>
  );
}
