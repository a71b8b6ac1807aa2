import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { ROW_STATUSES, type Counts } from "@/server/projects/matrix/matrix";
import { STANDING_TERMS } from "./terms";

/** How many provisions have each status, in the badges that they wear. */
export function StatusCounts({ counts }: { counts: Counts }): ReactNode {
  return (
    <p className="flex flex-wrap gap-1.5">
      {ROW_STATUSES.filter((status) => counts[status] > 0).map((status) => {
        const term = STANDING_TERMS[status];
        return <StatusBadge key={status} term={{ ...term, word: `${counts[status]} ${term.word.toLowerCase()}` }} />;
      })}
    </p>
  );
}
