"use client";

import { useQuery } from "@tanstack/react-query";
import { Download, FileDiff as DiffIcon } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { buttonClass } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Card, Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { useUrlState } from "@/components/ui/use-url-state";
import type { EpochRecord } from "@/server/audit/run-record";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "../not-reached";
import { ApplyButton } from "./apply-button";
import { FileDiff } from "./file-diff";
import { splitDiff } from "./split-diff";
import { useApplied } from "./use-applied";

const stateOf = ({ epoch, fingerprint }: EpochRecord): string => `epoch ${epoch} (${fingerprint.slice(0, 8)})`;

function Files({ id, epoch, tests }: { id: string; epoch: number | undefined; tests: string[] }): ReactNode {
  const files = useQuery(useTRPC().runs.diff.queryOptions({ id, epoch }, { select: splitDiff }));
  return (
    <Loaded query={files} rows={5}>
      {(list) => (
        <LongList items={list} first={20}>
          {(file) => <FileDiff key={`${file.kind} ${file.path}`} file={file} isTest={tests.includes(file.path)} />}
        </LongList>
      )}
    </Loaded>
  );
}

function AppliedNotice({ run: { project, appliedAt }, applied }: { run: RunDetail; applied: boolean }): ReactNode {
  if (!appliedAt) return applied && <Notice tone="good">{project.name} holds this change.</Notice>;
  return applied ? (
    <Notice tone="good">
      Applied to {project.name} <RelativeTime at={appliedAt} />. Onus committed nothing.
    </Notice>
  ) : (
    <Notice>
      This change is no longer in {project.name}. It was applied <RelativeTime at={appliedAt} />, and has been taken out
      since.
    </Notice>
  );
}

export function ChangeTab({ run }: { run: RunDetail }): ReactNode {
  const [chosen, choose] = useUrlState("epoch");
  const applied = useApplied(run);
  const { epochs, closing } = run.record;
  const [first, ...steps] = epochs;
  const final = steps.at(-1);
  const finished = closing?.state === "FINISHED";
  if (!first || !final?.changes.length) {
    if (!finished && run.order.coder.kind !== "none") return <NotReached run={run} what="change" />;
    return (
      <Card>
        <EmptyState icon={DiffIcon} title="No change">
          {run.record.turns.length > 0
            ? "The coder left the project as it was"
            : "This run takes the project as it stands"}
          , so there is nothing to apply.
        </EmptyState>
      </Card>
    );
  }
  const step = steps.find(({ epoch }) => String(epoch) === chosen);
  const before = step ? (epochs[step.epoch - 1] ?? first) : first;
  const views = [
    { value: "", label: "Whole change" },
    ...steps.map(({ epoch }) => ({ value: String(epoch), label: `Epoch ${epoch}` })),
  ];
  return (
    <div className="flex flex-col gap-4">
      {applied !== undefined && <AppliedNotice run={run} applied={applied} />}
      <Panel
        title="Diff"
        className="overflow-hidden"
        description={`From ${stateOf(before)} to ${stateOf(step ?? final)}, in the private copy.`}
        actions={
          <>
            {steps.length > 1 && (
              <Segmented label="Epoch" options={views} value={step ? String(step.epoch) : ""} onChange={choose} />
            )}
            <a download href={links.patch(run.id)} className={buttonClass({ size: "sm" })}>
              <Download aria-hidden size={14} />
              Download patch
            </a>
            {finished && run.plan.kind !== "review" && !run.outcome?.imported && <ApplyButton run={run} size="sm" />}
          </>
        }
      >
        {/* Mounted afresh for each new epoch, which fetches the whole change again. */}
        <Files
          key={`${step?.epoch} ${final.epoch}`}
          id={run.id}
          epoch={step?.epoch}
          tests={final.implementation?.touchedTests ?? []}
        />
      </Panel>
    </div>
  );
}
