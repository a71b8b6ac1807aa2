import type { ReactNode } from "react";
import { links } from "@/components/links";
import { SUSPECTED } from "@/components/proposal/item-look";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { judgedIn, proposalOf } from "@/server/audit/proposal";
import type { Position } from "@/server/engine/verdict/position";
import { listSome, plural, spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { CourseRow } from "../course-row";
import { filesToAccept } from "../next-step/situation";

const MOST_AT_FIRST = 5;

/** What would hold with the change's own tests, manifests and rules, beside what was judged without them. */
export function ProposalPanel({ run }: { run: RunDetail }): ReactNode {
  const { record } = run;
  const epoch = record.epochs.at(-1);
  const files = filesToAccept(run);
  if (!epoch || files.length === 0 || run.state !== "FINISHED") return null;
  const proposed = proposalOf(epoch)?.constraints ?? [];
  const suspected = proposed.filter(({ isSuspected }) => isSuspected);
  const judged = judgedIn(record, epoch);
  const differs = (position: Position): boolean => {
    const { status, applicability } = judged.get(refKey(position)) ?? {};
    return status !== position.status || applicability !== position.applicability;
  };
  const inPacket = new Set(record.set?.constraints.map(refKey));
  const rows = [
    ...new Set([...suspected, ...proposed.filter(differs), ...proposed.filter((each) => inPacket.has(refKey(each)))]),
  ];
  const namesStandards = new Set(rows.map(({ standard }) => standard.id)).size > 1;
  return (
    <Panel
      title="Proposal"
      description={`${run.verdict ? "The verdict was reached" : "The evidence was taken"} without the change's edits to ${spelledOut(listSome(files))}. They count once a person accepts them.`}
      actions={
        run.state === "FINISHED" && (
          <ButtonLink size="sm" href={links.proposal(run.id)}>
            Review the proposal
          </ButtonLink>
        )
      }
    >
      {suspected.length > 0 && (
        <Notice
          tone={SUSPECTED.tone}
          title={plural(suspected.length, SUSPECTED.word.toLowerCase())}
          className="mx-4 mt-3"
        >
          A proposed test fails for {listSome(suspected.map(({ label }) => label))}. That decides nothing until it is
          accepted.
        </Notice>
      )}
      <LongList
        items={rows}
        first={MOST_AT_FIRST}
        empty={proposed.length > 0 && "With them, no provision's status would change."}
      >
        {(position) => (
          <CourseRow
            key={refKey(position)}
            provision={position}
            namesStandard={namesStandards}
            trees={[
              ["As judged", judged.get(refKey(position)) ?? null],
              ["With the edits", position],
            ]}
          />
        )}
      </LongList>
    </Panel>
  );
}
