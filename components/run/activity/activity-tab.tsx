"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { faultOf } from "@/components/audit/chain-state";
import { useTRPC } from "@/components/trpc";
import { StatusIcon } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { Prose } from "@/components/ui/prose";
import { ErrorState, Loading } from "@/components/ui/states";
import { RUN_STATES } from "@/components/ui/vocabulary";
import type { Pass } from "@/server/platform/model/records";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "../not-reached";
import { isLive, STAGES } from "../stages";
import { Disclosure } from "./disclosure";
import { passesOf, type PassView } from "./passes";
import { StepRow } from "./step-row";

const PURPOSES: Record<Pass, string> = {
  PREPASS: "Reads the standard, and sees no code.",
  CODING: "Works on a private copy of the project.",
  REPAIR: "The coder's one go at what the evidence contradicts.",
  POSTCHECK: "Reads the packet and the final source, with no tools.",
  AUTHOR: "Finds or writes the tests, and binds them. It may not edit the source.",
  CHALLENGER: "Sees the provisions and the source, and no tests. It writes the counterexamples.",
};

const TITLES: Partial<Record<Pass, string>> = { AUTHOR: "Author", CHALLENGER: "Challenger" };

function PassPanel({ view }: { view: PassView }): ReactNode {
  const { pass, stage, working, steps, ending, cost, printed } = view;
  return (
    <Panel
      title={TITLES[pass] ?? `${STAGES[stage].label}${pass === "CODING" || pass === "REPAIR" ? " pass" : ""}`}
      description={PURPOSES[pass]}
      actions={cost && <span className="text-xs text-muted tabular-nums">{cost}</span>}
    >
      {/* Not paged: a pass has a bounded number of rounds, and its newest call must show. */}
      <ol className="divide-y border-b empty:hidden">
        {steps.map((step, index) => (
          <li key={index}>
            <StepRow step={step} />
          </li>
        ))}
        {printed.map((text, index) => (
          <li key={`printed ${index}`}>
            <Disclosure texts={{ "As printed, with no claim checked": text }}>
              What the agent printed{printed.length > 1 && ` in turn ${index + 1}`}
            </Disclosure>
          </li>
        ))}
      </ol>
      <p aria-live="polite" className="flex items-center gap-2 px-4 py-2 wrap-anywhere text-muted">
        {working && <StatusIcon term={RUN_STATES.RUNNING} size={14} />}
        <span>
          <Prose>{ending ?? (working ? "Working…" : "It was stopped before it ended.")}</Prose>
        </span>
      </p>
    </Panel>
  );
}

/** What the model or the agent did, pass by pass. */
export function ActivityTab({ run }: { run: RunDetail }): ReactNode {
  const query = useQuery(useTRPC().audit.steps.queryOptions({ runId: run.id, before: faultOf(run.chain) }));
  const { data: steps, error, refetch } = query;
  if (!steps) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  const passes = passesOf(run, steps);
  if (passes.length === 0) return <NotReached run={run} what="activity" />;
  const model = run.record.model?.model;
  const byAgent = run.order.coder.kind === "agent" || run.order.coder.kind === "command";
  return (
    <div className="flex flex-col gap-3">
      <p className="wrap-anywhere text-muted">
        {model && `The model is ${model.name}, at ${model.endpoint}. `}
        {byAgent && "The agent runs outside the sandbox, and Onus sees only what it prints and changes."}
        {!isLive(run) &&
          !query.isFetching &&
          steps.length < run.stepCount &&
          ` These are the last ${steps.length} of ${run.stepCount} steps. The Audit tab has the rest.`}
      </p>
      {passes.map((view) => (
        <PassPanel key={view.pass} view={view} />
      ))}
    </div>
  );
}
