import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { judgedIn, proposalOf } from "@/server/audit/proposal";
import type { Position } from "@/server/engine/verdict/position";
import { listSome, spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { CourseRow } from "../course-row";
import { isGate } from "../stages";

const MOST_AT_FIRST = 5;

/** What would hold with the change's own tests, manifests and rules, beside what was judged without them. */
export function ProposalPanel({ run }: { run: RunDetail }): ReactNode {
  const { record } = run;
  const epoch = record.epochs.at(-1);
  const proposal = isGate(run) ? null : proposalOf(epoch);
  if (!epoch || !proposal) return null;
  const judged = judgedIn(record, epoch);
  const differs = (proposed: Position): boolean => {
    const { status, applicability } = judged.get(refKey(proposed)) ?? {};
    return status !== proposed.status || applicability !== proposed.applicability;
  };
  const inPacket = new Set(record.set?.constraints.map(refKey));
  const rows = [
    ...proposal.constraints.filter(differs),
    ...proposal.constraints.filter((each) => !differs(each) && inPacket.has(refKey(each))),
  ];
  const namesStandards = new Set(rows.map(({ standard }) => standard.id)).size > 1;
  return (
    <Panel
      title="Proposal"
      description={`${run.verdict ? "The verdict was reached" : "The evidence was taken"} without the change's edits to ${spelledOut(listSome(proposal.files))}. They count once a person accepts them.`}
      actions={
        epoch.changes.length > 0 && (
          <ButtonLink size="sm" scroll={false} href={links.run(run.id, { tab: "change" })}>
            Review the edits
          </ButtonLink>
        )
      }
    >
      <LongList items={rows} first={MOST_AT_FIRST} empty="With them, no provision's status would change.">
        {(proposed) => (
          <CourseRow
            key={refKey(proposed)}
            provision={proposed}
            namesStandard={namesStandards}
            trees={[
              ["As judged", judged.get(refKey(proposed)) ?? null],
              ["With the edits", proposed],
            ]}
          />
        )}
      </LongList>
    </Panel>
  );
}
