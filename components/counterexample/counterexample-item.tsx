import type { ReactNode } from "react";
import type { CounterexampleResult, Edit } from "@/server/engine/evidence/trials/results";
import { spelledOut } from "@/server/platform/words";
import { linesBetween, linesOfDiff } from "./diff-lines";
import { EditDiff } from "./edit-diff";
import { Outcome, OutcomeMessage } from "./outcome";

interface CounterexampleItemProps {
  edit: Edit;
  /** Left out where no run has tried it on the source as it is now. */
  result?: CounterexampleResult;
  action?: ReactNode;
}

/** A counterexample as a diff, and what came of it. */
export function CounterexampleItem({
  edit: { file, find, replace, note },
  result,
  action,
}: CounterexampleItemProps): ReactNode {
  const place = result?.place;
  return (
    <div role="group" aria-label="Counterexample" className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-start justify-between gap-2">
        <p className="min-w-0 wrap-anywhere">
          <span className="font-medium">Counterexample{note && ":"}</span> {spelledOut(note ?? "")}
        </p>
        {action}
      </div>
      <EditDiff file={file} line={place?.line} lines={place ? linesOfDiff(place.diff) : linesBetween(find, replace)} />
      {result ? (
        <Outcome result={result} />
      ) : (
        <p className="text-muted">No run has tried it on the project as it is now.</p>
      )}
      {result && <OutcomeMessage result={result} />}
    </div>
  );
}
