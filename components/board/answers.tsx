import clsx from "clsx";
import type { ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { TONES } from "@/components/ui/tone";
import type { Term } from "@/components/ui/vocabulary";
import type { MissionView } from "@/server/boards/engine/missions";
import { answerTerm } from "./terms";

/** A decision in a few words. */
export function Answer({ term, large }: { term: Term; large?: boolean }): ReactNode {
  return (
    <p className={clsx("flex items-start gap-1.5 font-semibold", TONES[term.tone].text, large && "text-lg/6")}>
      <StatusIcon term={term} size={large ? 18 : 14} className="mt-0.75" />
      {term.word}
    </p>
  );
}

export function Path({ children }: { children: string }): ReactNode {
  return <code className="text-xs wrap-anywhere">{children}</code>;
}

export function LogRead({ view: { surface, fault } }: { view: MissionView }): ReactNode {
  if (!surface) return "None.";
  if (!fault && surface.state !== "materialized") return "None yet: the coordination log begins with the first move.";
  if (surface.state === "materialized") return <Path>{surface.logFile}</Path>;
  return `None: the coordination surface is ${surface.state}, and no other copy is read.`;
}

export function RuleFired({ view: { answer, fault } }: { view: MissionView }): ReactNode {
  return (
    <>
      <Path>{answer?.rule ?? fault?.code.toLowerCase().replaceAll("_", " ") ?? ""}</Path>
      <span className="block text-xs text-muted">{answer?.because ?? fault?.message}</span>
    </>
  );
}

/** What a reader of the primary checkout's log would have been told. */
export function PrimaryReader({ view: { primary, surface } }: { view: MissionView }): ReactNode {
  if (!primary)
    return (
      <span className="text-muted">
        {surface?.kind === "primary" ? "The same: its log is the surface." : "Unknown."}
      </span>
    );
  return (
    <>
      {answerTerm(primary).word}
      <span className={clsx("block text-xs", primary.differs ? "text-warn" : "text-muted")}>
        {primary.differs
          ? "Misled: that copy of the log does not count."
          : "The same, though that copy does not count."}
      </span>
    </>
  );
}
