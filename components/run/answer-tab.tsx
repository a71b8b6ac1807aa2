import Link from "next/link";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { modalityTerm } from "@/components/ui/vocabulary";
import type { RunDetail } from "@/server/runs/read-runs";
import { NotReached } from "./not-reached";

/** A question's answer: the provisions themselves. */
export function AnswerTab({ run }: { run: RunDetail }): ReactNode {
  const { prePass, citations } = run.record;
  if (!prePass) return <NotReached run={run} what="answer" />;
  const provisions = prePass.method === "MODEL" ? citations.map(({ provision }) => provision) : prePass.retrieved;
  return (
    <Panel title="What the standard says" count={provisions.length}>
      <LongList
        items={provisions}
        first={50}
        empty="The request names no provision. Name a section or a label, or quote its words."
      >
        {(provision) => (
          <li key={provision.instanceId} className="px-4 py-3">
            <div className="flex flex-wrap items-center gap-2">
              <Link href={links.provision(provision)} className="link font-medium">
                {provision.label}
              </Link>
              <StatusBadge term={modalityTerm(provision.modality)} />
            </div>
            <p className="mt-1 max-w-3xl wrap-anywhere whitespace-pre-line">{provision.text}</p>
          </li>
        )}
      </LongList>
    </Panel>
  );
}
