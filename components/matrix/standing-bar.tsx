import clsx from "clsx";
import type { ReactNode } from "react";
import { ROW_STATUSES, type Counts } from "@/server/projects/matrix/matrix";
import { STANDING_FILLS, STANDING_TERMS } from "./terms";

export function StandingBar({ counts, className }: { counts: Counts; className: string }): ReactNode {
  const present = ROW_STATUSES.filter((standing) => counts[standing] > 0);
  const words =
    present.map((each) => `${counts[each]} ${STANDING_TERMS[each].word.toLowerCase()}`).join(", ") || "none";
  return (
    <span
      role="img"
      aria-label={words}
      title={words}
      className={clsx("flex gap-px overflow-hidden rounded-full", className)}
    >
      {present.map((standing) => (
        <span
          key={standing}
          className={clsx("min-w-0.5", STANDING_FILLS[standing])}
          style={{ flex: counts[standing] }}
        />
      ))}
    </span>
  );
}
