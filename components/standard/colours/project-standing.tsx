"use client";

import type { ReactNode } from "react";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { useColours } from "./colours";
import { provisionIn } from "./marks";

/** Where the open provision stands in the project that colours the text. */
export function ProjectStanding({ instanceId }: { instanceId: string }): ReactNode {
  const colours = useColours();
  const row = colours?.rows.get(instanceId);
  if (!colours || !row) return null;
  return (
    <p className="flex flex-wrap items-center gap-1.5 border-t pt-3 text-xs">
      <StatusBadge term={STANDING_TERMS[row.standing]} />
      <StrengthBadge strength={row.strength} />
      <Link href={provisionIn(colours, instanceId)} className="link ml-auto py-1">
        Open in {colours.matrix.project.name}
      </Link>
    </p>
  );
}
