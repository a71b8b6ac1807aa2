"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { GitPullRequestArrow } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { VERDICTS } from "@/components/ui/vocabulary";
import { proposalOf } from "@/server/audit/proposal";
import { passOrFail } from "@/server/engine/pass-or-fail";
import { listSome, plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { useFreshness } from "../summary/freshness";
import { useApplied } from "./use-applied";

function cautionsOn({ verdict, record }: RunDetail): string[] {
  const { regressions = [], implementation } = record.epochs.at(-1) ?? {};
  const violated = regressions.filter(({ status }) => status === "VIOLATED").map(({ label }) => label);
  const lost = regressions.filter(({ status }) => status !== "VIOLATED").map(({ label }) => label);
  const unaccepted = proposalOf(record.epochs.at(-1))?.files ?? [];
  return [
    verdict && passOrFail(verdict, 0) !== "PASSED" && `The verdict is “${VERDICTS[verdict].word}”.`,
    !verdict && implementation?.status === "UNVERIFIED" && "The implementation is unverified.",
    violated.length > 0 && `It newly violates ${listSome(violated)}.`,
    lost.length > 0 && `It loses the evidence for ${listSome(lost)}.`,
    unaccepted.length > 0 && `Nobody has accepted its edits to ${listSome(unaccepted)}.`,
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
  // Asked afresh: the checkout may have changed since the screen was opened.
  const freshness = useFreshness(run, "always");
  return (
    <FormDialog
      title={`Apply this change to ${run.project.name}?`}
      description="Nothing is staged or committed. Onus refuses if one of these files has changed since the run."
      submitLabel={`Apply to ${plural(files.length, "file")}`}
      busy={apply.isPending || freshness.isFetching}
      error={apply.error}
      onSubmit={() => apply.mutate({ id: run.id })}
      onClose={onClose}
    >
      <p className="wrap-anywhere">
        It changes {listSome(files, 8)} in <Code>{run.project.path}</Code>.
      </p>
      {freshness.data?.state === "STALE" && (
        <Notice tone="warn" title="This result is stale">
          {freshness.data.reasons.join(" ")} Once this is applied, the project will be in a state that no run has
          judged.
        </Notice>
      )}
      {freshness.isError && <Notice tone="warn">Onus could not tell whether this result is stale.</Notice>}
      {cautions.length > 0 && <Notice tone="warn">{cautions.join(" ")}</Notice>}
    </FormDialog>
  );
}

interface ApplyButtonProps extends Pick<ComponentProps<typeof Button>, "variant" | "size"> {
  run: RunDetail;
  label?: string;
}

export function ApplyButton({ run, label, ...look }: ApplyButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  const applied = useApplied(run);
  // A git URL has no checkout to apply to; the patch can be downloaded.
  if (run.project.url || applied) return null;
  return (
    <>
      <Button needs="admin" {...look} icon={GitPullRequestArrow} onClick={() => setAsking(true)}>
        {label ?? (run.appliedAt ? "Apply again" : "Apply to checkout")}
      </Button>
      {asking && <ApplyDialog run={run} onClose={() => setAsking(false)} />}
    </>
  );
}
