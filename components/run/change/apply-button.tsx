"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { GitPullRequestArrow } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { VERDICTS } from "@/components/ui/vocabulary";
import { listSome, plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";

function cautionsOn({ verdict, record }: RunDetail): string[] {
  const { regressions = [], implementation } = record.epochs.at(-1) ?? {};
  return [
    verdict && VERDICTS[verdict].tone !== "good" && `The verdict is “${VERDICTS[verdict].word}”.`,
    !verdict && implementation?.status === "UNVERIFIED" && "The implementation is unverified.",
    regressions.length > 0 && `Outside the packet, it violates ${listSome(regressions.map(({ label }) => label))}.`,
  ].filter((caution) => typeof caution === "string");
}

function ApplyDialog({ run, onClose }: { run: RunDetail; onClose: () => void }): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const apply = useMutation(
    trpc.runs.applyChange.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries(trpc.runs.pathFilter()).then(onClose),
    }),
  );
  const files = run.record.epochs.at(-1)?.changes.map(({ path }) => path) ?? [];
  const cautions = cautionsOn(run);
  return (
    <FormDialog
      title={`Apply this change to ${run.project.name}?`}
      description="Nothing is staged or committed. Onus refuses if one of these files has changed since the run."
      submitLabel={`Apply to ${plural(files.length, "file")}`}
      busy={apply.isPending}
      error={apply.error}
      onSubmit={() => apply.mutate({ id: run.id })}
      onClose={onClose}
    >
      <p className="wrap-anywhere">
        It changes {listSome(files, 8)} in <Code>{run.project.path}</Code>.
      </p>
      {cautions.length > 0 && <Notice tone="warn">{cautions.join(" ")}</Notice>}
    </FormDialog>
  );
}

export function ApplyButton({ run }: { run: RunDetail }): ReactNode {
  const [asking, setAsking] = useState(false);
  // A git URL has no checkout to apply to; the patch can be downloaded.
  if (run.project.url) return null;
  return (
    <>
      <Button
        needs="admin"
        size="sm"
        variant={run.appliedAt ? "secondary" : "primary"}
        icon={GitPullRequestArrow}
        onClick={() => setAsking(true)}
      >
        {run.appliedAt ? "Apply again" : "Apply to checkout"}
      </Button>
      {asking && <ApplyDialog run={run} onClose={() => setAsking(false)} />}
    </>
  );
}
