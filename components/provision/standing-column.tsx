"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { RowActions, RowFacts, type RowProps } from "@/components/matrix/row-detail";
import { ProvisionContext } from "@/components/standard/provision-context";
import { segmentsOf } from "@/components/standard/segments";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { RelativeTime } from "@/components/ui/time";
import { STATUSES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { ProvisionStory } from "@/server/projects/matrix/provision-story";
import type { ProvisionAt } from "@/server/projects/suites/look-up";
import type { Passage } from "@/server/standards/document";

const FINDINGS_AT_FIRST = 5;

function Words({ passage: { kind, text, marks } }: { passage: Passage }): ReactNode {
  return (
    <p
      className={clsx(
        "wrap-anywhere text-muted",
        kind === "code" && "font-mono text-xs whitespace-pre-wrap",
        kind === "item" && "ml-5 list-item",
      )}
    >
      {segmentsOf(marks, 0, text.length).map(({ start, end, marks: covering }) => {
        const words = spelledOut(text.slice(start, end));
        return covering.length === 0 ? (
          words
        ) : (
          <mark key={start} className="rounded-xs bg-accent/18 box-decoration-clone py-0.5 text-ink">
            {words}
          </mark>
        );
      })}
    </p>
  );
}

function History({ history }: Pick<ProvisionStory, "history">): ReactNode {
  return (
    <LongList items={history} first={FINDINGS_AT_FIRST} empty="No run has judged it.">
      {({ runId, at, status, strength }) => (
        <li key={runId} className="flex flex-wrap items-center gap-1.5 px-4 py-2">
          <StatusBadge term={STATUSES[status]} />
          <StrengthBadge strength={strength} />
          <Link href={links.run(runId)} className="link ml-auto text-xs">
            <span className="sr-only">Run of </span>
            <RelativeTime at={at} />
          </Link>
        </li>
      )}
    </LongList>
  );
}

export function StandingColumn({ at, ...props }: RowProps & { at: ProvisionAt }): ReactNode {
  const { matrix, row } = props;
  const story = useQuery(useTRPC().provisions.story.queryOptions(at));
  const title = matrix.sections.find(({ number }) => number === row.section)?.title;
  // A provision that a reviewer added or reworded is in no passage.
  const alone: Passage = {
    kind: "paragraph",
    text: row.text,
    marks: [{ instanceId: row.instanceId, start: 0, end: row.text.length }],
  };
  return (
    <div className="flex min-w-0 flex-col gap-5 xl:sticky xl:top-4 xl:max-h-[calc(100dvh-2rem)] xl:overflow-y-auto">
      <Panel title={`${row.section} ${title ?? ""}`}>
        <div className="flex flex-col gap-2.5 p-4 leading-6">
          <ProvisionContext provision={row} />
          {(story.data?.context.length ? story.data.context : [alone]).map((passage, index) => (
            <Words key={index} passage={passage} />
          ))}
        </div>
      </Panel>
      <Panel title="Standing">
        <div className="flex flex-col gap-3 p-4">
          <RowFacts row={{ ...row, checks: row.checks.filter(({ entry }) => !entry.junit), citations: [] }} />
          <RowActions {...props} />
        </div>
      </Panel>
      <Panel title="History">
        <Loaded query={story} rows={2}>
          {({ history }) => <History history={history} />}
        </Loaded>
      </Panel>
    </div>
  );
}
