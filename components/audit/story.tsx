"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Link } from "@/components/ui/link";
import { Prose } from "@/components/ui/prose";
import { Loaded } from "@/components/ui/states";
import type { ChainReading } from "@/server/audit/chain";
import { faultOf } from "./chain-state";
import { RemarkButton } from "./remarks/remark-button";
import { NotesOn } from "./remarks/remarks";
import { phaseTitle } from "./timeline";

/** What a run did about one provision, as sentences in order, and what reviewers noted on it. */
export function Story({
  runId,
  provision,
  chain,
}: {
  runId: string;
  provision: string;
  chain: ChainReading;
}): ReactNode {
  const query = useQuery(useTRPC().audit.story.queryOptions({ runId, provision, before: faultOf(chain) }));
  return (
    <section aria-label="Its story" className="rounded-md border">
      <div className="flex items-center justify-between gap-2 border-b px-3 py-1.5">
        <h3 className="font-semibold">Its story</h3>
        <RemarkButton act="note" target={{ runId, provision }} />
      </div>
      <Loaded query={query}>
        {(lines) => (
          <ol className="px-3 py-1.5">
            {lines.map(({ seq, phase, sentence, advice }, index) => (
              <li key={seq} className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 sm:grid-cols-[8.5rem_1fr_auto]">
                <span className="col-span-2 text-xs leading-6 text-muted sm:col-span-1">
                  {phase?.openedBy !== lines[index - 1]?.phase?.openedBy && phaseTitle(phase)}
                </span>
                <span className={clsx("py-0.5 wrap-anywhere", advice && "text-muted")}>
                  <Prose>{sentence}</Prose>
                </span>
                <Link
                  href={links.event(runId, seq)}
                  scroll={false}
                  aria-label={`Event ${seq}`}
                  className="h-6 min-w-6 text-right text-xs leading-6 text-muted tabular-nums underline underline-offset-2 hover:text-accent"
                >
                  {seq}
                </Link>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      <div className="divide-y border-t px-3 empty:hidden">
        <NotesOn target={{ runId, provision }} />
      </div>
    </section>
  );
}
