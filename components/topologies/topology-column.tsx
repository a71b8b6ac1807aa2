import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import { useId, type ReactNode } from "react";
import { Answer, LogRead, PrimaryReader, RuleFired } from "@/components/board/answers";
import { CommandLine } from "@/components/board/command-line";
import { envelopeTerm, LANE_ORDER, LANE_TERMS, stepTerm } from "@/components/board/terms";
import { StatusBadge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Prose } from "@/components/ui/prose";
import type { Term } from "@/components/ui/vocabulary";
import type { Topology } from "@/server/boards/engine/lanes";
import type { MissionView } from "@/server/boards/engine/missions";
import type { ClauseId, Finding } from "@/server/boards/lab/clauses";
import type { LabRepository } from "@/server/boards/lab/lab";
import type { SpecKittyAnswer } from "@/server/boards/lab/spec-kitty";
import { listSome } from "@/server/platform/words";

const MEANINGS: Record<Topology, string> = {
  single_branch: "One checkout holds the work and the log.",
  coord: "The log lies in a coordination worktree.",
  lanes_with_coord: "Lane worktrees, and a coordination one for the log.",
  lanes: "Lane worktrees; the log stays in the primary checkout.",
};

const CLAUSES: [ClauseId, string][] = [
  ["CT-1", "Both modes agree"],
  ["CT-2", "Re-dispatch"],
  ["CT-3", "Coord dispatch"],
  ["CT-4", "Honest block"],
  ["CT-5", "Fails closed"],
  ["CT-6", "No state written"],
  ["CT-7", "One authority"],
];

const RESULTS: Record<Finding["result"], Term> = {
  holds: { word: "Holds", tone: "good", icon: CircleCheck },
  fails: { word: "Fails", tone: "bad", icon: CircleX },
  does_not_apply: { word: "Does not apply", tone: "neutral", icon: CircleMinus },
};

function Cell({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={name} className="min-w-0 wrap-anywhere">
      <p className="mb-0.5 text-xs text-muted">{name}</p>
      {children}
    </div>
  );
}

function Standing({ view: { packages, issuedStep } }: { view: MissionView }): ReactNode {
  const lanes = LANE_ORDER.flatMap((lane) => {
    const ids = packages.filter((work) => work.lane === lane).map(({ id }) => id);
    return ids.length > 0 ? `${LANE_TERMS[lane].word}: ${listSome(ids)}.` : [];
  });
  return <p className="text-xs">{[`Issued: ${issuedStep ?? "nothing"}.`, ...lanes].join(" ")}</p>;
}

interface ColumnProps {
  repository: LabRepository;
  specKitty: SpecKittyAnswer | undefined;
}

/** Its twelve rows are the grid's own, so that they line up with those of the other topologies. */
export function TopologyColumn({
  repository: { topology, root, view, clauses, fault },
  specKitty,
}: ColumnProps): ReactNode {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className="row-span-12 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-0 divide-y rounded-lg border bg-surface *:px-3 *:py-2 mb-3"
    >
      <div>
        <h2 id={id} className="font-mono font-semibold">
          {topology}
        </h2>
        <p className="text-xs text-muted">{MEANINGS[topology]}</p>
      </div>
      {fault !== null ? (
        <div className="row-span-10">
          <Notice tone="bad">{fault} Reset lays it out again.</Notice>
        </div>
      ) : (
        <>
          <div className="flex flex-col gap-2">
            <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-2">
              <Cell name="Query">
                <Answer term={envelopeTerm(view.query)} />
              </Cell>
              <Cell name="Advance">
                <Answer term={envelopeTerm(view.advance)} />
              </Cell>
            </div>
            {specKitty && (
              <Cell name="Spec Kitty's query">
                {specKitty.state && <Answer term={stepTerm(specKitty.state, specKitty.wpId)} />}
                <p className="text-xs">{specKitty.note}</p>
              </Cell>
            )}
            {view.advance.next_command && (
              <CommandLine text={view.advance.next_command} label={`Copy the recovery command for ${topology}`} />
            )}
          </div>
          <div className="flex flex-col gap-2">
            <Cell name="The rule that fired">
              <RuleFired view={view} />
            </Cell>
            <Cell name="A reader of the primary checkout">
              <PrimaryReader view={view} />
            </Cell>
          </div>
          {CLAUSES.map(([clause, name]) => (
            <div key={clause} role="group" aria-label={clause} className="text-xs">
              <div className="flex items-center justify-between gap-2">
                <h3 className="min-w-0">
                  <span className="font-semibold">{clause}</span> {name}
                </h3>
                <StatusBadge term={RESULTS[clauses[clause].result]} />
              </div>
              <p className="mt-0.5 wrap-anywhere text-muted">
                <Prose>{clauses[clause].reason}</Prose>
              </p>
            </div>
          ))}
          <div className="flex flex-col gap-2 text-xs">
            <Cell name="The log that both modes read">
              <LogRead view={view} />
            </Cell>
            <Cell name="This repository holds">
              <Standing view={view} />
            </Cell>
          </div>
        </>
      )}
      <div>
        <Cell name="Repository">
          <CommandLine text={root} label={`Copy the path of ${topology}`} />
        </Cell>
      </div>
    </section>
  );
}
