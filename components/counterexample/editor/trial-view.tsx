import type { ReactNode } from "react";
import { ProgressBar } from "@/components/standard/ingest-progress";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import type { CounterexampleResult, Edit } from "@/server/engine/evidence/trials/results";
import { Outcome, OutcomeMessage } from "../outcome";
import { isSameEdit } from "./stored";
import type { Trying } from "./use-trial";

const MEANINGS: Record<CounterexampleResult["outcome"], string> = {
  CAUGHT: "The tests notice this break. Once it is saved, runs check that they still do.",
  SURVIVED:
    "If the edit does break the provision, its tests have a gap. Once it is saved, the provision is not demonstrated until a test fails on it.",
  STALE: "The file has changed since it was read here. Reload the page, and make the edit again.",
  BROKEN: "This says nothing about the tests. The edited source must still build and load.",
  NOT_TRIED: "It takes a bound test that passes without the edit, and whose control is on.",
};

function Ending({ trial, edit }: { trial: Trying; edit: Edit | null }): ReactNode {
  const { state, result, error } = trial.state ?? {};
  if (state === "CANCELLED") return <p className="text-muted">The trial was cancelled.</p>;
  if (!result) return error && <ErrorNotice error={{ message: error }} />;
  if (!edit || !trial.edit || !isSameEdit(edit, trial.edit))
    return <p className="text-muted">The edit has changed since it was tried.</p>;
  return (
    <>
      <Outcome result={result} />
      <p className="text-muted">{MEANINGS[result.outcome]}</p>
      <OutcomeMessage result={result} />
    </>
  );
}

/** A trial's progress, and then its result for as long as `edit` is the one that was tried. */
export function TrialView({ trial, edit }: { trial: Trying; edit: Edit | null }): ReactNode {
  const { state, step = "Starting" } = trial.state ?? {};
  return (
    <section aria-label="Trial" aria-live="polite" className="flex flex-col gap-2 border-t pt-4 empty:hidden">
      {trial.isBusy ? (
        <div className="flex items-center gap-3">
          <ProgressBar fraction={null} words={state === "QUEUED" ? "Waiting for a worker" : step} />
          <Button size="sm" disabled={!state} busy={trial.isCancelling} onClick={trial.cancel}>
            Cancel
          </Button>
        </div>
      ) : (
        <Ending trial={trial} edit={edit} />
      )}
      <ErrorNotice error={trial.error} />
    </section>
  );
}
