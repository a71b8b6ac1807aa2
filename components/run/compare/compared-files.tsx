"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { Comparison } from "@/server/projects/matrix/compare/comparison";
import { FileDiff } from "../change/file-diff";
import { splitDiff } from "../change/split-diff";
import { SIDES, type SideKey } from "./terms";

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

interface ComparedFilesProps {
  files: NonNullable<Comparison["files"]>;
  runs: Record<SideKey, string>;
}

export function ComparedFiles({ files, runs }: ComparedFilesProps): ReactNode {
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
            <li key={pair.path} className="px-4 py-2 wrap-anywhere text-muted">
              <code className="text-xs text-ink">{pair.path}</code> has the same change in both.
            </li>
          ) : (
            <li key={pair.path} className="grid gap-4 px-4 py-3 md:grid-cols-2">
              {SIDES.map((side) => (
                <div key={side} className="min-w-0">
                  <p className="mb-1 text-xs wrap-anywhere text-muted">
                    Run {side.toUpperCase()} {!pair[side] && `did not change ${pair.path}.`}
                  </p>
                  {pair[side] && <DiffOf id={runs[side]} path={pair.path} />}
                </div>
              ))}
            </li>
          )
        }
      </LongList>
    </Panel>
  );
}
