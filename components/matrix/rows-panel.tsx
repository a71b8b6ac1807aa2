"use client";

import clsx from "clsx";
import { SearchX } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { usePages } from "@/components/ui/pages";
import { Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import { groupBy } from "@/server/platform/collections";
import { shortNames } from "@/server/projects/suites/short-names";
import { clearFilters, evidenceOf, rowsMatching, setFilters, type Filters } from "./filters";
import { COLUMNS, Row } from "./row";
import type { RowProps } from "./row-detail";
import type { Selection } from "./selection";
import { SubjectFilter } from "./subject-filter";
import { Tick } from "./tick";

type RowsProps = Omit<RowProps, "row"> & { filters: Filters; selection: Selection };

export function RowsPanel({ matrix, filters, selection, openForm }: RowsProps): ReactNode {
  const [q, setQ] = useUrlText("q");
  const short = useMemo(() => shortNames(matrix.rows.flatMap(evidenceOf)), [matrix.rows]);
  const rows = rowsMatching(matrix, { ...filters, q });
  const { shown, top, pager } = usePages(rows);
  const search = (text: string): void => {
    setUrlParams({ page: null });
    setQ(text);
  };
  return (
    <Panel
      title={filters.section === null ? "Provisions" : `Provisions in section ${filters.section}`}
      count={rows.length}
      className="@container"
    >
      <div ref={top} className="flex flex-wrap gap-2 border-b px-4 py-2">
        <TextField
          label="Search"
          hideLabel
          type="search"
          placeholder="Search labels, text and tests"
          className="flex-1 basis-56"
          value={q}
          onChange={search}
        />
        <SelectField
          label="Evidence"
          hideLabel
          value={filters.evidence ?? ""}
          onChange={(evidence) => setFilters({ evidence })}
        >
          <option value="">Any evidence</option>
          <option value="bound">Evidence bound</option>
          <option value="none">Nothing bound</option>
        </SelectField>
        {rows.length < matrix.rows.length && (
          <Button variant="ghost" onClick={clearFilters}>
            Clear filters
          </Button>
        )}
        <SubjectFilter matrix={matrix} chosen={filters.subject} />
      </div>
      {rows.length === 0 ? (
        <EmptyState
          icon={SearchX}
          title={matrix.rows.length > 0 ? "No provision matches" : "The standard has no normative provision"}
        />
      ) : (
        <div className={clsx(COLUMNS, "items-center py-2 text-xs font-medium text-muted")}>
          <Tick label={`Select all ${rows.length} that match`} {...selection.ofRows(rows)} />
          <span>Provision</span>
          {["Applicability", "Evidence", "Status"].map((name) => (
            <span key={name} className="hidden @2xl:block">
              {name}
            </span>
          ))}
        </div>
      )}
      {[...groupBy(shown, ({ section }) => section)].map(([number, members]) => (
        <div key={number}>
          <h3 className="border-t bg-canvas px-4 py-1.5 text-xs font-semibold wrap-anywhere">
            {number} {matrix.sections.find((section) => section.number === number)?.title}
          </h3>
          <ul>
            {members.map((row) => (
              <Row
                key={row.instanceId}
                {...{ matrix, row, openForm }}
                shortNames={short}
                tick={selection.ofRows([row])}
              />
            ))}
          </ul>
        </div>
      ))}
      {pager}
    </Panel>
  );
}
