import type { ReactNode } from "react";
import { changesOf } from "@/server/audit/changes";
import type { AuditEvent } from "@/server/audit/events";
import { abridge, spelledOut } from "@/server/platform/words";
import type { TrailMoment } from "./moment";

const MOST_CHANGES = 10;
const MOST_CHARACTERS = 800;

function Value({ name, text }: { name: string; text: string | null }): ReactNode {
  return (
    <div className="min-w-0 rounded-md border bg-canvas px-2.5 py-1.5">
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere whitespace-pre-wrap">
        {text === null ? (
          <span className="text-muted">Nothing</span>
        ) : (
          <code>{spelledOut(abridge(text, MOST_CHARACTERS))}</code>
        )}
      </dd>
    </div>
  );
}

/** Each value that an event changed, before and after. */
export function EventChanges({ event }: { event: TrailMoment["event"] }): ReactNode {
  // The type of what arrives in JSON makes each unknown value optional.
  const changes = changesOf(event as AuditEvent);
  if (changes.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 pr-4 pb-2.5 pl-9.5 text-xs">
      {changes.slice(0, MOST_CHANGES).map(({ what, before, after }, index) => (
        <div key={index}>
          <p className="mb-1 font-medium wrap-anywhere">{what}</p>
          <dl className="grid gap-2 sm:grid-cols-2">
            <Value name="Before" text={before} />
            <Value name="After" text={after} />
          </dl>
        </div>
      ))}
      {changes.length > MOST_CHANGES && (
        <p className="text-muted">{changes.length - MOST_CHANGES} more are in the event&apos;s JSON.</p>
      )}
    </div>
  );
}
