"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useMay } from "@/components/account/identity";
import { RowCounterexamples, type RowProps } from "@/components/matrix/row-detail";
import { useTRPC } from "@/components/trpc";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { useUrlText } from "@/components/ui/use-url-text";
import type { ProvisionAt } from "@/server/projects/suites/look-up";
import { BoundPanel } from "./bound-panel";
import { CandidatesPanel } from "./candidates-panel";
import { CitationsPanel } from "./citations-panel";

const CANDIDATES = { atATime: 10, most: 100 };

export function EvidenceColumn({ at, matrix, row }: Omit<RowProps, "openForm"> & { at: ProvisionAt }): ReactNode {
  const [search, setSearch] = useUrlText("test");
  const [limit, setLimit] = useState(CANDIDATES.atATime);
  const input = { ...at, search: useDebounced(search, 150), limit };
  const query = useQuery(
    useTRPC().provisions.tests.queryOptions(input, { placeholderData: keepPreviousData, gcTime: 0 }),
  );
  // The annotation of a bound test shows with that test.
  const citations = row.citations.filter(
    ({ file, line }) =>
      !query.data?.bound.some(
        (test) => test.file === file && Number(test.line) <= line && line <= Number(test.endLine),
      ),
  );
  const onMore = limit < CANDIDATES.most ? () => setLimit(limit + CANDIDATES.atATime) : undefined;
  return (
    <div className="flex min-w-0 flex-col gap-5">
      {!useMay("admin") && <Notice>Reading the project’s source needs the admin role, so only its places show.</Notice>}
      {row.standing === "NOT_APPLICABLE" && (
        <Notice tone="warn">It is declared not applicable, so its tests are not judged.</Notice>
      )}
      <Loaded query={query} rows={10}>
        {(tests) => (
          <>
            <BoundPanel {...{ at, tests }} />
            {row.counterexamples.length > 0 && (
              <Panel title="Counterexamples" count={row.counterexamples.length}>
                <div className="flex flex-col gap-4 p-4">
                  <RowCounterexamples {...{ matrix, row }} />
                </div>
              </Panel>
            )}
            <CitationsPanel projectId={at.projectId} citations={citations} />
            <CandidatesPanel {...{ at, tests, search, onMore }} onSearch={setSearch} />
          </>
        )}
      </Loaded>
    </div>
  );
}
