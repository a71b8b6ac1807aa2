import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Clause } from "@/components/ui/prose";
import { ProvisionButton } from "../provision-button";
import type { Move } from "./moves";

export function MoveRow({ move: { provision, term, reason } }: { move: Move }): ReactNode {
  return (
    <li className="px-4 py-2.5">
      <div className="flex flex-wrap items-center justify-between gap-x-2 gap-y-1">
        <ProvisionButton provision={provision} />
        <StatusBadge term={term} />
      </div>
      <p className="mt-1 text-xs wrap-anywhere text-muted">
        <Clause>{reason}</Clause>
      </p>
    </li>
  );
}
