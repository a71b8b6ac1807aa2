import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import type { DeviationTerms } from "@/server/projects/config/config";
import { deviationLimits } from "@/server/projects/matrix/expiry";

export function DeviationNote({ terms }: { terms: DeviationTerms }): ReactNode {
  return (
    <div className="wrap-anywhere">
      <p>{spelledOut(terms.reason)}</p>
      <p className="text-xs text-muted first-letter:uppercase">{spelledOut(deviationLimits(terms))}</p>
    </div>
  );
}
