import type { ReactNode } from "react";
import { CounterexampleItem } from "@/components/counterexample/counterexample-item";
import { linesOfDiff } from "@/components/counterexample/diff-lines";
import { EditDiff } from "@/components/counterexample/edit-diff";
import { EvidenceItem } from "@/components/run/constraints/evidence-item";
import { TestName } from "@/components/suite/test-name";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { TextBlock } from "@/components/ui/text-block";
import type { Tone } from "@/components/ui/tone";
import { CHECK_OUTCOMES, STATUSES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { Item, ShownCheck, ShownTest } from "@/server/runs/proposals/items";

const STATES: Record<ShownTest["state"], [string, Tone]> = {
  new: ["New", "accent"],
  changed: ["Changed", "warn"],
  existing: ["Existing", "neutral"],
  removed: ["Removed", "bad"],
};

function Test({ test: { name, state, source } }: { test: ShownTest }): ReactNode {
  const [word, tone] = STATES[state];
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <p className="flex items-start gap-2">
        <Badge tone={tone}>{word}</Badge>
        <code className="min-w-0 text-xs leading-5">
          <TestName name={name} />
        </code>
      </p>
      {!source && <p className="text-muted">Onus could not find where this test is declared.</p>}
      {source?.diff && <EditDiff file={source.file} lines={linesOfDiff(source.diff)} />}
      {source && !source.diff && (
        <div className="overflow-hidden rounded-md border">
          <p className="border-b bg-canvas px-3 py-1 font-mono text-xs wrap-anywhere text-muted">
            {spelledOut(source.file)}:{source.line}
          </p>
          {/* Wrapped and whole, since a person vouches for every line. */}
          <TextBlock label={`Source of ${name}`} className="[tab-size:2]">
            {source.text.trimEnd()}
          </TextBlock>
        </div>
      )}
    </div>
  );
}

function Result({ check: { checkId, outcome, ending, message, control } }: { check: ShownCheck }): ReactNode {
  const isHollow = control?.outcome === "SURVIVED" || control?.outcome === "UNDECIDED";
  return (
    <EvidenceItem
      term={isHollow ? STATUSES.NOT_DEMONSTRATED : CHECK_OUTCOMES[outcome]}
      sentence={`The check ${ending}.`}
    >
      {control && <p className="wrap-anywhere text-muted">Control: it {control.ending}.</p>}
      {message && (
        <TextBlock label={`Failure of ${checkId}`} className="max-h-64 rounded-md border bg-canvas">
          {message}
        </TextBlock>
      )}
    </EvidenceItem>
  );
}

function Column({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-3">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      {children}
    </section>
  );
}

/** A provision's tests, beside what running them gave. */
export function ItemEvidence({ item: { tests, imports, checks, counterexamples } }: { item: Item }): ReactNode {
  if (tests.length + checks.length + counterexamples.length === 0) return null;
  return (
    <div className="grid gap-5 border-t p-4 xl:grid-cols-[4fr_3fr]">
      <Column title="Tests">
        {tests.map((test, at) => (
          <Test key={at} test={test} />
        ))}
        {tests.length === 0 && checks.length === 0 && <p className="text-muted">None is bound.</p>}
        {tests.length === 0 &&
          checks.map(({ checkId, command }) => (
            <p key={checkId}>
              The exit code of <Code>{spelledOut(command)}</Code> decides.
            </p>
          ))}
        {imports.length > 0 && (
          <div className="text-xs text-muted">
            New imports in the file
            <TextBlock label="New imports" className="mt-1 max-h-32 rounded-md border bg-canvas">
              {imports.join("\n")}
            </TextBlock>
          </div>
        )}
      </Column>
      <Column title="Results">
        {checks.map((check) => (
          <Result key={check.checkId} check={check} />
        ))}
        {counterexamples.map((result, at) => (
          <CounterexampleItem key={at} edit={result.edit} result={result} />
        ))}
        {counterexamples.length === 0 && <p className="text-muted">It has no counterexample.</p>}
      </Column>
    </div>
  );
}
