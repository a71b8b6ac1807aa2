"use client";

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusCounts } from "@/components/matrix/status-counts";
import { Link } from "@/components/ui/link";
import { Card } from "@/components/ui/panel";
import { useColours } from "./colours";

export function ColourLegend(): ReactNode {
  const { matrix } = useColours() ?? {};
  if (!matrix) return null;
  const { project, standard, totals } = matrix;
  return (
    <Card role="group" aria-label="Legend" className="mb-4 flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
      <Link href={links.matrix(project.id, { standard: standard.id })} className="link wrap-anywhere">
        Matrix of {project.name}
      </Link>
      <StatusCounts counts={totals.ALL} />
      {totals.ALL.STALE > 0 && (
        <p className="text-xs text-muted">Stale text has no colour: the project has changed since it was judged.</p>
      )}
    </Card>
  );
}
