"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Ban, GitCompare, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { Prose } from "@/components/ui/prose";
import { formatDuration, RelativeTime } from "@/components/ui/time";
import { REQUEST_CLASSES } from "@/components/ui/vocabulary";
import { changeWords } from "@/server/audit/describe";
import { spelledOut } from "@/server/platform/words";
import { isRequest, type Plan } from "@/server/runs/plan";
import type { RunDetail } from "@/server/runs/read-runs";
import { useNextStep } from "../next-step/use-next-step";
import { durationOf, isGate, isLive, readsSource } from "../stages";
import { useRepeat } from "../use-repeat";

/** A longer request would push the verdict off the screen, so it folds. */
const TITLE_LENGTH = 160;

/** A typed request is named by its class. */
const KINDS: Partial<Record<Plan["kind"], string>> = {
  verify: "Verification",
  gate: "Gate",
  review: "Review",
  demonstrate: "Demonstration",
};

export function Facts({ run }: { run: RunDetail }): ReactNode {
  const { record, order, createdAt } = run;
  const duration = durationOf(record);
  const facts = [
    KINDS[run.plan.kind] ?? (record.classification && REQUEST_CLASSES[record.classification.class].word),
    !isGate(run) && readsSource(run) && !order.at && changeWords(order.coder),
    run.outcome?.imported && `imported by ${run.outcome.imported.by}`,
    duration !== null && `took ${formatDuration(duration)}`,
  ];
  return (
    <>
      <Prose>{facts.filter(Boolean).join(" · ")}</Prose> · <RelativeTime at={createdAt} />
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
  const queryClient = useQueryClient();
  const cancel = useMutation(
    trpc.runs.cancel.mutationOptions({
      onSettled: () => queryClient.invalidateQueries(trpc.runs.get.queryFilter({ id })),
    }),
  );
  const repeat = useRepeat(run);
  // What the verdict's card offers is not offered twice.
  const onCard = new Set(useNextStep(run)?.actions);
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
      {isRequest(run.plan) && !onCard.has("EDIT_REQUEST") && (
        <ButtonLink variant="ghost" icon={Pencil} href={links.editRequest(project.id, id)}>
          Edit request
        </ButtonLink>
      )}
      {!isGate(run) && (
        <ButtonLink variant="ghost" icon={GitCompare} href={links.compare(id)}>
          Compare
        </ButtonLink>
      )}
      {!run.outcome?.imported && !onCard.has("REPEAT") && <Button {...repeat.button} />}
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
