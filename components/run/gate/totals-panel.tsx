import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { STATUSES, type Term } from "@/components/ui/vocabulary";
import type { GateTotals } from "@/server/engine/verdict/effects";
import { plural } from "@/server/platform/words";
import { Fact } from "../summary/fact";

const DEBTS: [keyof GateTotals, Term][] = [
  ["violated", STATUSES.VIOLATED],
  ["undecided", STATUSES.NOT_DEMONSTRATED],
  ["deviated", STATUSES.DEVIATED],
];

export function TotalsPanel({ projectId, totals }: { projectId: string; totals: GateTotals }): ReactNode {
  const debts = DEBTS.filter(([key]) => totals[key] > 0);
  const all = debts.reduce((sum, [key]) => sum + totals[key], totals.satisfied);
  return (
    <Panel
      padded
      title="After this change"
      description="Debt that the base had too blocks nothing."
      actions={
        <ButtonLink variant="ghost" size="sm" href={links.matrix(projectId)}>
          Open the matrix
        </ButtonLink>
      }
    >
      <dl className="flex flex-wrap gap-x-12 gap-y-3">
        <Fact name="Satisfied">
          <span className="font-medium">
            {totals.satisfied} of {plural(all, "applicable requirement")}
          </span>
        </Fact>
        <Fact name="Debt">
          {debts.length === 0 && "None"}
          {debts.map(([key, term]) => (
            <StatusBadge key={key} term={{ ...term, word: `${totals[key]} ${term.word.toLowerCase()}` }} />
          ))}
        </Fact>
      </dl>
    </Panel>
  );
}
