"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ApplyButton } from "@/components/run/change/apply-button";
import { isLive } from "@/components/run/stages";
import { VerdictCard } from "@/components/run/summary/verdict-card";
import { useRun } from "@/components/run/use-run";
import { useTRPC } from "@/components/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { RunDetail } from "@/server/runs/read-runs";

/** After a reload, nothing else tells this page of an apply that follows the run's end. */
const POLL = { milliseconds: 1000, times: 5 };

interface JudgingProps {
  /** Of the apply that this page asked for. */
  applying: { isPending: boolean; error: { message: string } | null };
  onBack: () => void;
}

function Outcome({ run, applying, onBack }: JudgingProps & { run: RunDetail }): ReactNode {
  const { id, project, state, plan, record } = run;
  const hasChange = state === "FINISHED" && plan.kind !== "review" && Boolean(record.epochs.at(-1)?.changes.length);
  const { data: applied } = useQuery(
    useTRPC().runs.applied.queryOptions(
      { id },
      {
        enabled: hasChange && !applying.isPending,
        refetchInterval: ({ state: { data, dataUpdateCount } }) =>
          !data && dataUpdateCount < POLL.times && POLL.milliseconds,
      },
    ),
  );
  const isBusy = isLive(run) || applying.isPending;
  return (
    <div className="flex flex-col gap-3">
      {isBusy && <Notice tone="accent">Onus is judging what you accepted. That goes on if you leave this page.</Notice>}
      {applied ? (
        <Notice tone="good" title={`Applied to ${project.name}`}>
          Onus committed nothing.
        </Notice>
      ) : (
        <ErrorNotice error={applying.error} />
      )}
      <VerdictCard run={run} />
      <div className="flex flex-wrap items-center gap-2">
        {!isBusy && (
          <ButtonLink
            size="sm"
            variant={applied ? "primary" : "secondary"}
            href={links.matrix(project.id, { standard: record.set?.standard.id })}
          >
            Open the matrix
          </ButtonLink>
        )}
        <ButtonLink size="sm" href={links.run(id)}>
          Open the run
        </ButtonLink>
        {!isBusy && applied === false && <ApplyButton run={run} size="sm" variant="primary" />}
        {!isBusy && (
          <Button size="sm" variant="ghost" onClick={onBack}>
            Back to the items
          </Button>
        )}
      </div>
    </div>
  );
}

/** The run that judges what was accepted, and whether it was applied. */
export function Judging({ id, ...props }: JudgingProps & { id: string }): ReactNode {
  return <Loaded query={useRun(id)}>{(run) => <Outcome run={run} {...props} />}</Loaded>;
}
