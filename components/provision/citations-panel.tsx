"use client";

import type { ReactNode } from "react";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { MatrixRow } from "@/server/projects/matrix/matrix";
import { SourceExcerpt } from "./source-excerpt";
import { useExcerpts } from "./use-excerpts";

/** Room for the quotation, and for the start of the code under it. */
const CITED_LINES = 20;
const CITATIONS_AT_FIRST = 3;
const TYPES = { implementation: "Implementation", test: "Test", exception: "Exception", todo: "To do" };

export function CitationsPanel({
  projectId,
  citations,
}: Pick<MatrixRow, "citations"> & { projectId: string }): ReactNode {
  const places = citations.map((citation) => ({ ...citation, endLine: citation.line + CITED_LINES - 1 }));
  const { textAt, error } = useExcerpts(projectId, places);
  if (places.length === 0) return null;
  return (
    <Panel
      title="Cited source"
      count={places.length}
      description="Where the source quotes it. A citation alone satisfies nothing."
    >
      <ErrorNotice error={error} className="mx-4 mt-3" />
      <LongList items={places} first={CITATIONS_AT_FIRST}>
        {(place, index) => (
          <li key={index} className="flex flex-col gap-2 px-4 py-3">
            <p className="font-medium">{TYPES[place.type]}</p>
            <SourceExcerpt file={place.file} line={place.line} text={textAt(place)} />
          </li>
        )}
      </LongList>
    </Panel>
  );
}
