import type { ReactNode } from "react";
import { RelativeTime } from "@/components/ui/time";
import { spelledOut } from "@/server/platform/words";
import type { Correction } from "@/server/standards/corrections/correction";

export const DEEDS: Record<Correction["action"], string> = {
  add: "Added",
  correct: "Corrected",
  dismiss: "Dismissed",
  restore: "Taken back",
  "dismiss-keyword": "Dismissed",
};

/** Who made a correction, when and why. */
export function Grounds({ correction: { action, by, at, reason } }: { correction: Correction }): ReactNode {
  return (
    <p className="text-xs/5 text-muted">
      {DEEDS[action]}
      {by && ` by ${by}`}
      {at && (
        <>
          {" "}
          <RelativeTime at={at} />
        </>
      )}
      : <span className="text-ink">{spelledOut(reason)}</span>
    </p>
  );
}
