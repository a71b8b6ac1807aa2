import type { ReactNode } from "react";
import { BrokenChainNotice } from "@/components/audit/chain-state";
import { links } from "@/components/links";
import { StandingBar } from "@/components/matrix/standing-bar";
import { StatusCounts } from "@/components/matrix/status-counts";
import { Link } from "@/components/ui/link";
import { RunBadges } from "@/components/ui/run-badges";
import { RelativeTime } from "@/components/ui/time";
import { outcomeOf } from "@/components/ui/vocabulary";
import { changeWords } from "@/server/audit/describe";
import { plural, spelledOut } from "@/server/platform/words";
import type { Side } from "@/server/projects/matrix/compare/comparison";
import { standardName } from "@/server/standards/provision-ref";
import { CommitState } from "./commit-state";

const TITLE = "line-clamp-3 font-medium wrap-anywhere";
const LINKED_TITLE = `${TITLE} hover:text-accent hover:underline`;

function Heading({ side: { subject, standard } }: { side: Side }): ReactNode {
  switch (subject.kind) {
    case "run":
      return (
        <>
          <BrokenChainNotice chain={subject.chain} />
          <RunBadges run={outcomeOf(subject.run)} />
          <Link href={links.run(subject.run.id)} className={LINKED_TITLE}>
            {spelledOut(subject.run.order.request)}
          </Link>
        </>
      );
    case "project":
      return (
        <Link href={links.matrix(subject.project.id, { standard: standard?.id })} className={LINKED_TITLE}>
          {subject.project.name}, as it stands
        </Link>
      );
    case "commit":
      return (
        <p className={TITLE}>
          <code className="mr-1.5 text-xs">{subject.commit.slice(0, 7)}</code> {spelledOut(subject.subject)}{" "}
          <span className="text-xs font-normal text-muted">
            <RelativeTime at={subject.at} />
          </span>
        </p>
      );
  }
}

function factsOf({ subject, standard, tree, counts }: Side): string {
  const run = subject.kind === "run" ? subject : null;
  const facts = [
    standard && `${plural(counts.total, "provision")} of ${standardName(standard)}`,
    run && run.run.order.coder.kind !== "none" && changeWords(run.run.order.coder),
    run?.coverageComplete === false && "coverage incomplete",
    tree && `tree ${tree.slice(0, 8)}`,
    subject.kind === "commit" && !subject.hasOwnSettings && "by the checkout's onus.json, since it has none",
  ];
  return spelledOut(facts.filter(Boolean).join(" · "));
}

export function SideSummary({ side }: { side: Side }): ReactNode {
  const { subject, counts, strengths } = side;
  return (
    <div className="flex flex-col gap-2 border-t pt-3">
      <Heading side={side} />
      <p className="text-xs wrap-anywhere text-muted">{factsOf(side)}</p>
      {counts.total > 0 && (
        <>
          <StandingBar counts={counts} strengths={strengths} className="h-2" />
          <StatusCounts counts={counts} />
        </>
      )}
      {subject.kind === "commit" && <CommitState key={subject.commit} subject={subject} side={side} />}
    </div>
  );
}
