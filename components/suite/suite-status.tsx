"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { LoaderCircle, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { TextBlock } from "@/components/ui/text-block";
import { formatDuration, RelativeTime } from "@/components/ui/time";
import type { Suite } from "@/server/projects/config/config";
import type { SuiteState } from "@/server/projects/suites/read-suite";
import type { SuiteRef } from "@/server/projects/suites/results";
import { RESULTS } from "./test-result";

type LastRun = NonNullable<SuiteState["last"]>;

function Totals({ last: { tests, finishedAt, durationMs } }: { last: LastRun }): ReactNode {
  const parents = new Set(tests.map(({ parent }) => parent));
  return (
    <>
      {Object.entries(RESULTS).map(([result, { word, tone }]) => {
        const count = tests.filter((test) => test.result === result && !parents.has(test.id)).length;
        return count > 0 && <Badge key={result} tone={tone}>{`${count} ${word.toLowerCase()}`}</Badge>;
      })}
      <span className="text-xs text-muted">
        Ran <RelativeTime at={finishedAt} /> in {formatDuration(durationMs)}
      </span>
    </>
  );
}

function Findings({ last, suite }: { last: LastRun; suite: Suite }): ReactNode {
  return (
    <>
      {(last.command !== suite.command || last.report !== suite.report) && (
        <Notice tone="warn">The suite has been edited since this run. Run it again.</Notice>
      )}
      {last.fault && <Notice tone="bad">{last.fault}</Notice>}
      {last.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {last.output && (
        <details open={last.fault !== null}>
          <summary className="w-fit cursor-pointer text-xs text-muted">Output</summary>
          <TextBlock label="Output of the suite" className="mt-2 max-h-64 rounded-md bg-subtle">
            {last.output}
          </TextBlock>
        </details>
      )}
    </>
  );
}

export function SuiteStatus({
  target,
  suite,
  state,
}: {
  target: SuiteRef;
  suite: Suite;
  state: SuiteState;
}): ReactNode {
  const [trpc, queryClient] = [useTRPC(), useQueryClient()];
  const refresh = { onSettled: () => queryClient.invalidateQueries(trpc.suites.state.queryFilter(target)) };
  const start = useMutation(trpc.suites.start.mutationOptions(refresh));
  const cancel = useMutation(trpc.suites.cancel.mutationOptions(refresh));
  const { running, waiting, step = "Starting", error, last } = state;
  return (
    <div className="flex flex-col gap-2.5 px-4 py-3">
      <p>
        <Code>{suite.command}</Code>
      </p>
      <div className="flex flex-wrap items-center gap-3">
        {running ? (
          <Button
            needs="operator"
            size="sm"
            icon={Square}
            busy={cancel.isPending}
            onClick={() => cancel.mutate(target)}
          >
            Stop
          </Button>
        ) : (
          <Button needs="operator" size="sm" icon={Play} busy={start.isPending} onClick={() => start.mutate(target)}>
            {last ? "Run again" : "Run"}
          </Button>
        )}
        <p role="status" className="flex flex-wrap items-center gap-2">
          {running && <LoaderCircle aria-hidden size={14} className="animate-spin text-muted" />}
          {last ? (
            <Totals last={last} />
          ) : (
            <span className="text-muted">
              {running
                ? `${waiting ? "Waiting for a worker" : step}. You can leave this page.`
                : "Run the whole suite once to list its tests. You can then search them, and bind them to provisions."}
            </span>
          )}
        </p>
      </div>
      <ErrorNotice error={start.error ?? cancel.error} />
      {error && <Notice tone="bad">{error}</Notice>}
      {last && <Findings last={last} suite={suite} />}
    </div>
  );
}
