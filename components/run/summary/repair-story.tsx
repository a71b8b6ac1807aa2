import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { TextBlock } from "@/components/ui/text-block";
import { IMPLEMENTATIONS, STATUSES, VERDICTS } from "@/components/ui/vocabulary";
import type { EpochRecord } from "@/server/audit/run-record";
import type { Repair } from "@/server/engine/verdict/repair";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { ProvisionButton } from "../provision-button";
import { isLive } from "../stages";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title} className="flex min-w-0 flex-col gap-2 px-4 py-3">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      {children}
    </div>
  );
}

/** How the things to repair stood in one epoch. */
function Standing({ run, repair, epoch }: { run: RunDetail; repair: Repair; epoch: EpochRecord }): ReactNode {
  const findings = new Map(epoch.findings.map((finding) => [refKey(finding.provision), finding]));
  const unjudged = <span className="text-xs text-muted">{isLive(run) ? "Being checked" : "Not judged"}</span>;
  return (
    <>
      {repair.cause === "VALIDATION" && (
        <p className="flex flex-wrap items-center justify-between gap-2 font-medium">
          Implementation
          {epoch.implementation ? <StatusBadge term={IMPLEMENTATIONS[epoch.implementation.status]} /> : unjudged}
        </p>
      )}
      <LongList items={repair.provisions} first={4}>
        {(provision) => {
          const finding = findings.get(refKey(provision));
          return (
            <li key={refKey(provision)} className="flex flex-wrap items-center justify-between gap-2 py-1">
              <ProvisionButton provision={provision} />
              {finding ? (
                <span className="flex flex-wrap gap-1">
                  <StatusBadge term={STATUSES[finding.status]} />
                  <StrengthBadge strength={finding.strength} />
                </span>
              ) : (
                unjudged
              )}
            </li>
          );
        }}
      </LongList>
      {epoch.stepDigest && (
        <Link
          scroll={false}
          href={links.run(run.id, { tab: "change", epoch: String(epoch.epoch) })}
          className="link w-fit text-xs"
        >
          The diff of epoch {epoch.epoch}
        </Link>
      )}
    </>
  );
}

function withoutNewEpoch(run: RunDetail): string {
  if (run.record.stages.at(-1)?.stage !== "REPAIR") return "The repair changed nothing, so the evidence stands.";
  return isLive(run) ? "The coder is at work. The checks run again on what it leaves." : "The run ended during it.";
}

/** What went wrong, what the coder was told of it, and what came of that. */
export function RepairStory({ run }: { run: RunDetail }): ReactNode {
  const { repair: ordered, epochs } = run.record;
  const [before, after] = ordered ? epochs.slice(ordered.epoch) : [];
  if (!ordered || !before) return null;
  const { repair } = ordered;
  const cause = repair.cause === "VIOLATION" ? "The violation" : "The failed validation";
  return (
    <Panel title="The one repair">
      <div className="grid max-md:divide-y md:grid-cols-[minmax(0,1fr)_minmax(0,2fr)_minmax(0,1fr)] md:divide-x">
        <Part title={`1. ${cause} in epoch ${before.epoch}`}>
          <Standing run={run} repair={repair} epoch={before} />
        </Part>
        <Part title="2. What the coder was told">
          <TextBlock label="The contradiction" className="max-h-36 rounded-md border bg-canvas">
            {repair.contradiction}
          </TextBlock>
        </Part>
        <Part title={after ? `3. The result in epoch ${after.epoch}` : "3. The result"}>
          {after ? (
            <Standing run={run} repair={repair} epoch={after} />
          ) : (
            <p className="text-muted">{withoutNewEpoch(run)}</p>
          )}
          {run.verdict && (
            <p className="text-xs text-muted">
              Verdict: <span className="font-medium text-ink">{VERDICTS[run.verdict].word}</span>
            </p>
          )}
        </Part>
      </div>
    </Panel>
  );
}
