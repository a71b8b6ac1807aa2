import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { APPLICABILITIES, STATUSES } from "@/components/ui/vocabulary";
import type { Position } from "@/server/engine/verdict/position";

/** Where a provision stands on one tree. */
export function PositionBadges({ position }: { position: Position | null }): ReactNode {
  if (!position) return <span className="text-xs leading-5 text-muted">Not examined</span>;
  const { applicability, status, strength } = position;
  if (applicability !== "APPLICABLE") return <StatusBadge term={APPLICABILITIES[applicability]} />;
  return (
    <>
      <StatusBadge term={STATUSES[status]} />
      <StrengthBadge strength={strength} />
    </>
  );
}
