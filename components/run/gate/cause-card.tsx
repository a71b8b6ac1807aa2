import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { LongList } from "@/components/ui/long-list";
import { Clause } from "@/components/ui/prose";
import { TextBlock } from "@/components/ui/text-block";
import { GATE_EFFECTS } from "@/components/ui/vocabulary";
import type { GateChange } from "@/server/engine/verdict/effects";
import { causeOf } from "@/server/engine/verdict/gate-report";
import type { Position } from "@/server/engine/verdict/position";
import { refKey } from "@/server/standards/provision-ref";
import { CourseRow } from "../course-row";

function treesOf({ before, judged, proposed, rebuilt }: GateChange): [string, Position | null][] {
  const trees: [string, Position | null][] = [
    ["Before", before],
    ["With the old tests", judged],
    ["With the new tests", proposed],
  ];
  return rebuilt && rebuilt.status !== judged?.status ? [...trees, ["Old tests, new manifests", rebuilt]] : trees;
}

interface CauseCardProps {
  /** All have the same cause. */
  changes: GateChange[];
  namesStandards: boolean;
  /** Nothing is left to do once the gate has passed. */
  isSettled: boolean;
}

export function CauseCard({ changes, namesStandards, isSettled }: CauseCardProps): ReactNode {
  const [first] = changes;
  if (!first) return null;
  const { effect, summary, message, nextStep } = causeOf(first);
  const term = GATE_EFFECTS[effect];
  return (
    <li aria-label={`${term.word}: ${first.provision.label}`}>
      <div className="flex items-start gap-2 bg-canvas px-4 py-2.5">
        <StatusBadge term={term} />
        <h3 className="min-w-0 font-medium wrap-anywhere">
          <Clause>{summary}</Clause>
        </h3>
      </div>
      <LongList items={changes} first={5}>
        {(change) => {
          const provision = change.judged ?? change.proposed;
          return (
            provision && (
              <CourseRow
                key={refKey(provision)}
                provision={provision}
                namesStandard={namesStandards}
                trees={treesOf(change)}
              />
            )
          );
        }}
      </LongList>
      <div className="flex flex-col gap-2 px-4 pb-3 empty:hidden">
        {message && (
          <TextBlock
            label={`What the test of ${first.provision.label} said`}
            className="max-h-48 rounded-md border bg-canvas"
          >
            {message}
          </TextBlock>
        )}
        {nextStep && !isSettled && (
          <p className="rounded-md bg-subtle px-3 py-2">
            <span className="font-medium">Next step.</span> {nextStep}
          </p>
        )}
      </div>
    </li>
  );
}
