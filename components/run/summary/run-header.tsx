"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Ban, GitCompare, Pencil, RotateCw } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { formatDuration, RelativeTime } from "@/components/ui/time";
import { REQUEST_CLASSES } from "@/components/ui/vocabulary";
import { changeWords } from "@/server/audit/describe";
import { spelledOut } from "@/server/platform/words";
import { isUnfinished } from "@/server/runs/demonstrate/unfinished";
import { isRequest } from "@/server/runs/plan";
import type { RunDetail } from "@/server/runs/read-runs";
import { isGate, isLive, readsSource } from "../stages";

/** A longer request would push the verdict off the screen, so it folds. */
const TITLE_LENGTH = 160;

function Facts({ run }: { run: RunDetail }): ReactNode {
  const { record, order, createdAt, finishedAt } = run;
  const facts = [
    ...(isGate(run)
      ? ["Gate"]
      : [
          run.plan.kind === "demonstrate"
            ? "Demonstration"
            : record.classification && REQUEST_CLASSES[record.classification.class].word,
          readsSource(run) && changeWords(order.coder),
        ]),
    run.outcome?.imported && `imported by ${run.outcome.imported.by}`,
    finishedAt && `took ${formatDuration(Date.parse(finishedAt) - Date.parse(createdAt))}`,
  ];
  return (
    <>
      {facts.filter(Boolean).join(" · ")} · <RelativeTime at={createdAt} />
      {order.request.length > TITLE_LENGTH && (
        <details className="mt-1">
          <summary className="w-fit text-accent">The whole request</summary>
          <p className="mt-1 whitespace-pre-wrap text-ink">{spelledOut(order.request)}</p>
        </details>
      )}
    </>
  );
}

export function RunHeader({ run }: { run: RunDetail }): ReactNode {
  const { id, project, order } = run;
  const trpc = useTRPC();
  const router = useRouter();
  const queryClient = useQueryClient();
  const cancel = useMutation(
    trpc.runs.cancel.mutationOptions({
      onSettled: () => queryClient.invalidateQueries(trpc.runs.get.queryFilter({ id })),
    }),
  );
  const repeat = useMutation(
    trpc.runs.repeat.mutationOptions({ onSuccess: (next) => router.push(links.run(next.id)) }),
  );
  const actions = isLive(run) ? (
    <Button
      needs="operator"
      variant="danger"
      icon={Ban}
      busy={cancel.isPending || run.cancelRequested}
      onClick={() => cancel.mutate({ id })}
    >
      {run.cancelRequested ? "Cancelling" : "Cancel run"}
    </Button>
  ) : (
    <>
      {isRequest(run.plan) && (
        <ButtonLink variant="ghost" icon={Pencil} href={links.newRun(project.id, order.request)}>
          Edit request
        </ButtonLink>
      )}
      {!isGate(run) && (
        <ButtonLink variant="ghost" icon={GitCompare} href={links.compare(id)}>
          Compare
        </ButtonLink>
      )}
      {!run.outcome?.imported && (
        <Button
          needs="operator"
          icon={RotateCw}
          busy={repeat.isPending || repeat.isSuccess}
          onClick={() => repeat.mutate({ id })}
        >
          {isUnfinished(run) ? "Resume" : "Run again"}
        </Button>
      )}
    </>
  );
  return (
    <>
      <PageHeader
        crumbs={[
          { label: "Runs", href: links.runs },
          { label: project.name, href: links.project(project.id) },
        ]}
        title={spelledOut(
          order.request.length > TITLE_LENGTH ? `${order.request.slice(0, TITLE_LENGTH).trimEnd()}…` : order.request,
        )}
        description={<Facts run={run} />}
        actions={actions}
      />
      <ErrorNotice error={repeat.error ?? cancel.error} />
    </>
  );
}
