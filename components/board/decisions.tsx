"use client";

import { useId, type ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { Prose } from "@/components/ui/prose";
import type { Envelope, MissionView } from "@/server/boards/engine/missions";
import { Answer, LogRead, Path, PrimaryReader, RuleFired } from "./answers";
import { Recovery } from "./recovery";
import { envelopeTerm } from "./terms";
import type { MissionRef } from "./use-reviews";

interface ModeProps {
  name: string;
  meaning: string;
  envelope: Envelope;
  view: MissionView;
}

function Mode({ name, meaning, envelope, view }: ModeProps): ReactNode {
  const id = useId();
  const notes = envelope.error_code ? [] : [envelope.reason ?? [], envelope.guard_failures].flat();
  return (
    <section aria-labelledby={id} className="flex min-w-0 flex-col gap-1.5 p-4">
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs">
        <h3 id={id} className="font-semibold">
          {name}
        </h3>
        <span className="text-muted">{meaning}</span>
      </div>
      <div aria-live="polite">
        <Answer term={envelopeTerm(envelope)} large />
      </div>
      {notes.map((note) => (
        <p key={note} className="text-xs wrap-anywhere">
          <Prose>{note}</Prose>
        </p>
      ))}
      <p className="text-xs text-muted">
        Log read: <LogRead view={view} />
      </p>
      <details className="text-xs">
        <summary className="w-fit text-muted hover:text-ink">Envelope, of kind {envelope.kind}</summary>
        <pre className="mt-1.5 rounded-md border bg-canvas p-2 wrap-anywhere whitespace-pre-wrap">
          {JSON.stringify(envelope, null, 2)}
        </pre>
      </details>
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 wrap-anywhere">
      <dt className="mb-0.5 text-xs text-muted">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Decisions({ at, view }: { at: MissionRef; view: MissionView }): ReactNode {
  const effect = view.advanceWrites ? "would move the run" : "would write nothing";
  return (
    <Panel title="What is next">
      <div className="grid divide-y md:grid-cols-2 md:divide-x md:divide-y-0">
        <Mode name="Query" meaning="An agent asks what to do." envelope={view.query} view={view} />
        <Mode name="Advance" meaning={`An agent reports success. It ${effect}.`} envelope={view.advance} view={view} />
      </div>
      <Recovery at={at} view={view} />
      <dl className="grid gap-x-8 gap-y-3 rounded-b-lg border-t bg-canvas px-4 py-3 md:grid-cols-3">
        <Fact name="The run has issued">
          {view.issuedStep ?? (view.run ? "No step" : "Nothing: there is no run")}
          <span className="block text-xs text-muted">{view.run && <Path>{view.run.file}</Path>}</span>
        </Fact>
        <Fact name="The rule that fired">
          <RuleFired view={view} />
        </Fact>
        <Fact name="A reader of the primary checkout would be told">
          <PrimaryReader view={view} />
        </Fact>
      </dl>
    </Panel>
  );
}
