"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { Comparison } from "@/server/runs/compare-runs";
import { FileDiff } from "../change/file-diff";
import { splitDiff } from "../change/split-diff";

function DiffOf({ id, path }: { id: string; path: string }): ReactNode {
  const query = useQuery(useTRPC().runs.diff.queryOptions({ id }, { select: splitDiff, refetchOnMount: false }));
  return (
    <Loaded query={query}>
      {(files) => (
        <ul className="overflow-hidden rounded-md border">
          {files
            .filter((file) => file.path === path)
            .map((file) => (
              <FileDiff key={file.kind} file={file} isTest={false} />
            ))}
        </ul>
      )}
    </Loaded>
  );
}

export function ComparedFiles({ comparison }: { comparison: Comparison }): ReactNode {
  const { files } = comparison;
  const different = files.filter(({ same }) => !same);
  return (
    <Panel title="Changes" description={`Files changed differently: ${different.length} of ${files.length}.`}>
      <LongList
        items={[...different, ...files.filter(({ same }) => same)]}
        first={20}
        empty="Neither run changed a file."
      >
        {(pair) =>
          pair.same ? (
            <li key={pair.key} className="px-4 py-2 wrap-anywhere text-muted">
              <code className="text-xs text-ink">{pair.key}</code> has the same change in both.
            </li>
          ) : (
            <li key={pair.key} className="grid gap-4 px-4 py-3 md:grid-cols-2">
              {(["a", "b"] as const).map((side) => (
                <div key={side} className="min-w-0">
                  <p className="mb-1 text-xs wrap-anywhere text-muted">
                    Run {side.toUpperCase()} {!pair[side] && `did not change ${pair.key}.`}
                  </p>
                  {pair[side] && <DiffOf id={comparison[side].id} path={pair.key} />}
                </div>
              ))}
            </li>
          )
        }
      </LongList>
    </Panel>
  );
}
