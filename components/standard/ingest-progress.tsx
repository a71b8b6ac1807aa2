"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { IngestProgress } from "@/server/standards/store/ingests";

const POLL_MS = 500;

/** The reading of this revision, while one is queued or under way. */
export function useIngest({ id, revision }: StandardRef, watching: boolean): IngestProgress | undefined {
  const running = useQuery(
    useTRPC().standards.ingests.queryOptions(undefined, { enabled: watching, refetchInterval: POLL_MS, gcTime: 0 }),
  );
  return watching ? running.data?.find((each) => each.id === id && each.revision === revision) : undefined;
}

/** With no fraction, it shows only that work goes on. */
export function ProgressBar({ fraction, words }: { fraction: number | null; words: string }): ReactNode {
  const percent = fraction === null ? undefined : Math.floor(fraction * 100);
  return (
    <div className="min-w-0 grow">
      <div
        role="progressbar"
        aria-label={words}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div
          className={clsx("h-full bg-accent transition-[width]", percent === undefined && "animate-pulse opacity-50")}
          style={{ width: `${percent ?? 100}%` }}
        />
      </div>
      <p className="mt-1.5 text-xs wrap-anywhere text-muted">
        {percent === undefined ? `${words}…` : `${words}: ${percent}%`}
      </p>
    </div>
  );
}

export function ReadingProgress({ ingest }: { ingest: IngestProgress | undefined }): ReactNode {
  if (ingest?.waiting) return <ProgressBar fraction={null} words={`Waiting for a worker to read ${ingest.fileName}`} />;
  return ingest && ingest.fraction !== 1 ? (
    <ProgressBar fraction={ingest.fraction} words={`Reading ${ingest.fileName}`} />
  ) : (
    <ProgressBar fraction={null} words="Finding the provisions" />
  );
}
