"use client";

import type { ReactNode } from "react";
import { sectionName } from "@/components/standard/section-name";
import { Badge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { plural } from "@/server/platform/words";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { setFilters, type Filters } from "./filters";
import type { Selection } from "./selection";
import { StandingBar } from "./standing-bar";
import { Tick } from "./tick";

interface SectionsProps {
  matrix: Matrix;
  filters: Filters;
  selection: Selection;
}

/** The chosen section, and those around it, are unfolded. So is a title that holds all the others. */
function Branch({ parent, open, ...props }: SectionsProps & { parent: string | null; open: string[] }): ReactNode {
  const { matrix, filters, selection } = props;
  const sections = matrix.sections.filter((each) => each.parent === parent && each.totals[filters.force].total > 0);
  if (sections.length === 0) return null;
  return (
    <ul className={parent === null ? "max-h-112 overflow-y-auto p-1.5" : "pl-3"}>
      {sections.map(({ number, title, strayKeywords, totals: { [filters.force]: counts } }) => (
        <li key={number}>
          <div className="flex items-center gap-1 pl-2">
            <Tick label={`Select all of section ${number}`} {...selection.ofSection(number)} />
            <button
              type="button"
              aria-pressed={filters.section === number}
              className="min-w-0 flex-1 rounded-md px-2 py-1.5 text-left hover:bg-subtle aria-pressed:bg-accent-soft"
              onClick={() => setFilters({ section: filters.section === number ? parent : number })}
            >
              <span className="flex items-baseline gap-2">
                <span title={title} className="flex-1 truncate">
                  {sectionName({ number, title })}
                </span>
                <span className="text-xs text-muted tabular-nums">
                  {counts.SATISFIED}/{counts.total}
                </span>
              </span>
              <StandingBar counts={counts} className="mt-1 h-1" />
              {strayKeywords > 0 && (
                <span className="mt-1 block">
                  <Badge tone="warn">{plural(strayKeywords, "stray keyword")}</Badge>
                </span>
              )}
            </button>
          </div>
          {(open.includes(number) || (parent === null && sections.length === 1)) && (
            <Branch {...props} parent={number} open={open} />
          )}
        </li>
      ))}
    </ul>
  );
}

export function SectionsPanel(props: SectionsProps): ReactNode {
  const pathTo = (number: string | null): string[] =>
    number === null
      ? []
      : [number, ...pathTo(props.matrix.sections.find((each) => each.number === number)?.parent ?? null)];
  return (
    <Panel title="Sections" description="Satisfied, of all in each.">
      <Branch {...props} parent={null} open={pathTo(props.filters.section)} />
    </Panel>
  );
}
