"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { rowsMatching, useFilters } from "@/components/matrix/filters";
import { Button } from "@/components/ui/button";
import { useKey } from "@/components/ui/use-key";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { Matrix, MatrixRow } from "@/server/projects/matrix/matrix";

function open(row: MatrixRow | undefined): void {
  if (!row) return;
  setUrlParams({ provision: row.name, test: null }, { push: true });
  window.scrollTo({ top: 0 });
}

/** Steps through the rows that the matrix's filters let by. The present one may have left them, as by being bound. */
export function Neighbours({ matrix, row }: { matrix: Matrix; row: MatrixRow }): ReactNode {
  const matching = new Set(rowsMatching(matrix, useFilters()));
  const steps = matrix.rows.filter((each) => each === row || matching.has(each));
  const place = steps.indexOf(row);
  const [previous, next] = [steps[place - 1], steps[place + 1]];
  useKey("k", () => open(previous));
  useKey("j", () => open(next));
  return (
    <nav aria-label="Provisions" className="flex items-center gap-2">
      <span className="text-xs text-muted tabular-nums">
        {place + 1} of {steps.length}
        {matching.size < matrix.rows.length && ", filtered"}
      </span>
      <Button icon={ChevronLeft} aria-keyshortcuts="k" disabled={!previous} onClick={() => open(previous)}>
        Previous{" "}
        <kbd aria-hidden className="text-xs text-muted max-lg:hidden">
          k
        </kbd>
      </Button>
      <Button icon={ChevronRight} aria-keyshortcuts="j" disabled={!next} onClick={() => open(next)}>
        Next{" "}
        <kbd aria-hidden className="text-xs text-muted max-lg:hidden">
          j
        </kbd>
      </Button>
    </nav>
  );
}
