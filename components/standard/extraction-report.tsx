"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { LongList } from "@/components/ui/long-list";
import { Card, Panel } from "@/components/ui/panel";
import { RelativeTime } from "@/components/ui/time";
import { MODALITIES } from "@/components/ui/vocabulary";
import type { StandardOutline } from "@/server/standards/store/standard-text";
import { KeywordPanels } from "./corrections/keyword-panels";

export function ExtractionReport({ outline: { summary, sections } }: { outline: StandardOutline }): ReactNode {
  const { counts, warnings } = summary;
  const figures = [
    ["Provisions", summary.provisions],
    [MODALITIES.SHALL.word, counts.SHALL],
    [MODALITIES.SHOULD.word, counts.SHOULD],
    [MODALITIES.MAY.word, counts.MAY],
    [MODALITIES.INFORMATIVE.word, counts.informative],
    ["Sections", summary.sections],
  ];
  return (
    <div className="flex flex-col gap-5">
      <Card>
        <dl className="grid grid-cols-3 gap-4 p-4 sm:grid-cols-6">
          {figures.map(([word, figure]) => (
            <div key={word}>
              <dt className="text-xs text-muted">{word}</dt>
              <dd className="text-xl font-semibold tabular-nums">{figure}</dd>
            </div>
          ))}
        </dl>
        <p className="border-t px-4 py-2.5 text-xs/5 wrap-anywhere text-muted">
          Read from {summary.sourceName} as {summary.format}, <RelativeTime at={summary.createdAt} />. SHA-256{" "}
          <Code>{summary.sourceDigest}</Code>
        </p>
      </Card>
      <KeywordPanels standard={{ id: summary.id, revision: summary.revision }} sections={sections} />
      <Panel title="Warnings" count={warnings.length || undefined}>
        <LongList items={warnings} first={10} empty="The document was read without a warning.">
          {(warning, index) => (
            <li key={index} className="flex gap-3 px-4 py-2.5 wrap-anywhere">
              <TriangleAlert aria-hidden size={16} className="mt-0.5 shrink-0 text-warn" />
              {warning}
            </li>
          )}
        </LongList>
      </Panel>
    </div>
  );
}
