"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { Link } from "@/components/ui/link";
import { Prose } from "@/components/ui/prose";
import { RunBadges } from "@/components/ui/run-badges";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { TextBlock } from "@/components/ui/text-block";
import { useUrlState } from "@/components/ui/use-url-state";
import {
  ALREADY_FAILING,
  COUNTEREXAMPLE_OUTCOMES,
  LOST_EVIDENCE,
  STATUSES,
  type Term,
  GATE_RESULTS,
} from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import { chainTerm } from "./chain-state";
import { EventChanges } from "./event-changes";
import type { TrailMoment } from "./moment";
import { RemarkButton } from "./remarks/remark-button";
import { NotesOn, REMARKS } from "./remarks/remarks";

function termOf(event: TrailMoment["event"]): Term | null {
  switch (event.kind) {
    case "constraint.judged":
      return STATUSES[event.finding.status];
    case "counterexample.tried":
      return COUNTEREXAMPLE_OUTCOMES[event.result.outcome];
    case "regression.found":
      return event.regression.status === "VIOLATED" ? STATUSES.VIOLATED : LOST_EVIDENCE;
    case "failure.known":
      return ALREADY_FAILING;
    case "gate.decided":
      return GATE_RESULTS[event.decision.result];
    case "reviewer.signed":
    case "reviewer.objected":
      return REMARKS[event.kind];
    default:
      return null;
  }
}

function EventJson({ moment: { chainId, seq, at, actor, previous, hash, event } }: { moment: TrailMoment }): ReactNode {
  const json = JSON.stringify({ chainId, seq, at, actor, event, previous, hash }, null, 2);
  return (
    <div className="relative mx-4 mb-3 rounded-md border bg-canvas">
      <TextBlock label={`Event ${seq} as JSON`} className="max-h-96">
        {json}
      </TextBlock>
      <span className="absolute top-1 right-4">
        <CopyButton label="Copy the JSON" text={json} />
      </span>
    </div>
  );
}

export function EventRow({
  moment,
  ofRun,
  stored,
}: {
  moment: TrailMoment;
  ofRun: boolean;
  stored: boolean;
}): ReactNode {
  const { chainId, seq, hash, at, actor, sentence, event, run, regressions = 0, lostEvidence = 0 } = moment;
  const linked = useUrlState("event")[0] === (ofRun ? String(seq) : hash);
  const [toggled, setOpen] = useState<boolean | null>(null);
  const open = toggled ?? linked;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (linked) row.current?.scrollIntoView({ block: "center" });
  }, [linked]);
  const term = termOf(event);
  const address = (): string => location.origin + (ofRun ? links.event(chainId, seq) : links.siteEvent(hash));
  return (
    <li
      ref={row}
      aria-current={linked || undefined}
      className={clsx(linked && "shadow-[inset_3px_0_var(--color-accent)]")}
    >
      <div className="relative px-4 py-1.5 hover:bg-canvas">
        <button
          type="button"
          aria-expanded={open}
          className="flex w-full gap-2 text-left after:absolute after:inset-0"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight aria-hidden size={14} className={clsx("mt-0.75 shrink-0 text-muted", open && "rotate-90")} />
          {ofRun && (
            <span className="min-w-5 shrink-0 text-right text-xs leading-5 text-muted tabular-nums">{seq}</span>
          )}
          <span className="flex min-w-0 flex-1 flex-wrap items-start gap-x-3">
            <span className="min-w-0 flex-1 basis-80 wrap-anywhere">
              <Prose>{sentence}</Prose>
            </span>
            {event.kind === "verdict.reached" && (
              <RunBadges run={{ state: "FINISHED", verdict: event.verdict, regressions, lostEvidence }} />
            )}
            {term && <StatusBadge term={term} />}
            {event.kind === "constraint.judged" && <StrengthBadge strength={event.finding.strength} />}
            <span className="text-xs leading-5 text-muted tabular-nums">
              {actor} ·{" "}
              <time dateTime={at} title={at}>
                {new Date(at).toLocaleTimeString("en", { hourCycle: "h23" })}
              </time>
            </span>
          </span>
        </button>
        {run && (
          <p className="flex items-center gap-2 pl-5.5 text-xs text-muted">
            <Link
              href={run.id === chainId ? links.event(run.id, seq) : links.run(run.id)}
              className="relative truncate py-1 underline decoration-line-strong underline-offset-2 hover:text-accent"
            >
              {spelledOut(run.title)}
            </Link>
            {run.chain.intact === false && <StatusBadge term={chainTerm(run.chain)} />}
          </p>
        )}
      </div>
      <EventChanges event={event} />
      {stored && ofRun && (
        <div className="pr-4 pl-16.5 empty:hidden">
          <NotesOn target={{ runId: chainId, seq }} />
        </div>
      )}
      {open && stored && (
        <div className="mx-4 mb-2 flex flex-wrap gap-2">
          <CopyButton showLabel label="Copy link" text={address} />
          {ofRun && <RemarkButton act="note" target={{ runId: chainId, seq }} />}
        </div>
      )}
      {open && <EventJson moment={moment} />}
    </li>
  );
}
