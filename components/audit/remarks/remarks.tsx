"use client";

import { useQuery } from "@tanstack/react-query";
import { MessageSquare, MessageSquareWarning, Signature } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { Term } from "@/components/ui/vocabulary";
import type { RemarkEvent, Subject } from "@/server/audit/remark-events";
import { spelledOut } from "@/server/platform/words";
import type { TrailMoment } from "../moment";
import type { Target } from "./remark-dialog";

// None is green or red, which are the verdict's colours.
export const REMARKS: Record<RemarkEvent["kind"], Term> = {
  "reviewer.noted": { word: "Note", tone: "neutral", icon: MessageSquare },
  "reviewer.signed": { word: "Signed off", tone: "accent", icon: Signature },
  "reviewer.objected": { word: "Objection", tone: "warn", icon: MessageSquareWarning },
};

function SubjectLink({ runId, subject }: { runId: string; subject: Subject }): ReactNode {
  if (subject.on === "run") return null;
  const [label, href] =
    subject.on === "event"
      ? [`event ${subject.seq}`, links.event(runId, subject.seq)]
      : [subject.provision.label, links.run(runId, { provision: subject.provision.instanceId })];
  return (
    <Link href={href} scroll={false} className="wrap-anywhere underline underline-offset-2 hover:text-accent">
      on {label}
    </Link>
  );
}

/** `linked` adds what each note is on. */
export function Remarks({ moments, linked }: { moments: TrailMoment[]; linked?: boolean }): ReactNode {
  return moments.map(({ hash, actor, at, event }) => {
    if (event.kind !== "reviewer.noted" && event.kind !== "reviewer.signed" && event.kind !== "reviewer.objected")
      return null;
    return (
      <div key={hash} className="py-1.5">
        <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <StatusBadge term={REMARKS[event.kind]} />
          <span className="font-medium text-ink">{actor}</span>
          {linked && event.kind === "reviewer.noted" && <SubjectLink runId={event.runId} subject={event.subject} />}
          <RelativeTime at={at} />
        </p>
        {event.text && <p className="mt-0.5 wrap-anywhere whitespace-pre-wrap">{spelledOut(event.text)}</p>}
      </div>
    );
  });
}

/** The notes on one constraint or event. */
export function NotesOn({ target: { runId, provision, seq } }: { target: Target }): ReactNode {
  const { data } = useQuery(useTRPC().audit.remarks.queryOptions({ runId }, { refetchOnMount: false }));
  const isOn = (subject: Subject): boolean =>
    subject.on === "event"
      ? subject.seq === seq
      : subject.on === "constraint" && subject.provision.instanceId === provision;
  const notes = data?.moments.filter(({ event }) => event.kind === "reviewer.noted" && isOn(event.subject));
  return <Remarks moments={notes ?? []} />;
}
