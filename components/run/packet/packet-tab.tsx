import type { ReactNode } from "react";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Clause } from "@/components/ui/prose";
import type { RunDetail } from "@/server/runs/read-runs";
import { membersOf } from "../members";
import { NotReached } from "../not-reached";
import { PrePassOutcome } from "../pre-pass-outcome";
import { MoveRow } from "./move-row";
import { activeMove, coverageMove, retrievedMove } from "./moves";

const FIRST_ROWS = 25;

export function PacketTab({ run }: { run: RunDetail }): ReactNode {
  const { prePass, set, classification, modelAnswer } = run.record;
  if (!prePass || !set) return <NotReached run={run} what="packet" />;
  const members = membersOf(run.record);
  const active = members.filter(({ constraint }) => constraint);
  const excluded = members.filter(({ constraint }) => !constraint);
  const columns = [
    [
      {
        title: "Retrieved candidates",
        description: "Every provision that the pre-pass looked at.",
        empty: "The pre-pass retrieved nothing.",
        moves: prePass.retrieved.map((provision) => retrievedMove(provision, members)),
      },
    ],
    [
      {
        title: "Coverage set",
        description: "What was cited, and what the document groups with it.",
        empty: "Nothing was cited, so nothing is covered.",
        moves: members.map(coverageMove),
      },
    ],
    [
      {
        title: "Active constraint set",
        description: "The coverage set, less what does not apply.",
        empty: "No provision is left to judge against.",
        moves: active.map(activeMove),
      },
      {
        title: "Excluded",
        description: "Established as not applicable.",
        empty: "Nothing was excluded.",
        moves: excluded.map(activeMove),
      },
    ],
  ];
  return (
    <div className="flex flex-col gap-3">
      {classification && (
        <p className="wrap-anywhere text-muted">
          <Clause>{`the request is judged against a standard because it ${classification.reason}`}</Clause>
        </p>
      )}
      {modelAnswer && <PrePassOutcome answer={modelAnswer} />}
      <div className="grid items-start gap-4 md:grid-cols-3">
        {columns.map((sets, index) => (
          <div key={index} className="flex min-w-0 flex-col gap-4">
            {sets.map(({ title, description, empty, moves }) => (
              <Panel key={title} title={title} count={moves.length} description={description}>
                <LongList items={moves} first={FIRST_ROWS} empty={empty}>
                  {(move) => <MoveRow key={move.provision.instanceId} move={move} />}
                </LongList>
              </Panel>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
