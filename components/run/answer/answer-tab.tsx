import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ProvisionContext } from "@/components/standard/provision-context";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { modalityTerm } from "@/components/ui/vocabulary";
import { provisionsInAnswer } from "@/server/audit/answer";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import type { Excerpt } from "@/server/standards/provision-ref";
import { NotReached } from "../not-reached";
import { PrePassOutcome } from "../pre-pass-outcome";
import { readsSource } from "../stages";
import { CoderAnswer } from "./coder-answer";
import { MarkedAnswer } from "./marked-answer";

function Provisions({ provisions }: { provisions: Excerpt[] }): ReactNode {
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
            <ProvisionContext provision={provision} />
            <p className="mt-1 max-w-3xl wrap-anywhere whitespace-pre-line">{spelledOut(provision.text)}</p>
          </li>
        )}
      </LongList>
    </Panel>
  );
}

/** A question about a standard is answered by the provisions themselves, and by a model that cites them. */
export function AnswerTab({ run }: { run: RunDetail }): ReactNode {
  if (readsSource(run)) return <CoderAnswer run={run} />;
  const { prePass, modelAnswer, report } = run.record;
  if (!prePass || !report) return <NotReached run={run} what="answer" />;
  return (
    <div className="flex flex-col gap-4">
      {report.answer ? (
        <Panel
          padded
          title="The model's answer"
          description="Its citations were checked against the standard. The provisions below have the last word."
        >
          <MarkedAnswer>{report.answer}</MarkedAnswer>
        </Panel>
      ) : (
        modelAnswer && <PrePassOutcome answer={modelAnswer} />
      )}
      <Provisions provisions={provisionsInAnswer(run.record)} />
    </div>
  );
}
