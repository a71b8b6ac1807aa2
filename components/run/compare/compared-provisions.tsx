"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { SelectField, TextField } from "@/components/ui/fields";
import { usePages } from "@/components/ui/pages";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { setUrlParams, useUrlChoice } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import { MODALITIES } from "@/components/ui/vocabulary";
import { DIFFERENCES, type Cell, type Comparison, type Row } from "@/server/projects/matrix/compare/comparison";
import { ROW_STATUSES } from "@/server/projects/matrix/matrix";
import { searchRows } from "@/server/projects/matrix/search-rows";
import { ComparedRow } from "./compared-row";
import { DIFFERENCE_TERMS } from "./terms";

const FORCES = ["SHALL", "SHOULD", "MAY"] as const;

const cellsOf = ({ a, b }: Row): Cell[] => [a, b].flatMap((cell) => cell ?? []);

function filterBy(key: string): (value: string) => void {
  return (value) => setUrlParams({ [key]: value, page: null });
}

export function ComparedProvisions({ comparison }: { comparison: Comparison }): ReactNode {
  const [q, setQ] = useUrlText("q");
  const [show] = useUrlChoice("show", ["", ...DIFFERENCES]);
  const [force] = useUrlChoice("force", ["", ...FORCES]);
  const [status] = useUrlChoice("status", ["", ...ROW_STATUSES]);
  const found = searchRows(comparison.rows, q, (row) => ({
    labels: cellsOf(row).map(({ label }) => label),
    words: cellsOf(row).flatMap(({ context, text }) => [context, text]),
  })).filter((row) =>
    cellsOf(row).some(({ modality, standing }) => ["", modality].includes(force) && ["", standing].includes(status)),
  );
  const kinds = DIFFERENCES.flatMap((value) => {
    const count = found.filter(({ difference }) => difference === value).length;
    const label = `${DIFFERENCE_TERMS[value].word} ${count}`;
    return count > 0 || ["WORSE", "BETTER", show].includes(value) ? { value, label } : [];
  });
  const rows = found.filter(({ difference }) => ["", difference].includes(show));
  const { shown, top, pager } = usePages(rows);
  return (
    <Panel
      title="Provisions"
      count={rows.length}
      actions={
        <Segmented
          label="Difference"
          options={[{ value: "", label: "All" }, ...kinds]}
          value={show}
          onChange={filterBy("show")}
        />
      }
    >
      <div ref={top} className="flex flex-wrap gap-2 border-b px-4 py-2">
        <TextField
          label="Search"
          hideLabel
          type="search"
          placeholder="Search labels and text"
          className="flex-1 basis-56"
          value={q}
          onChange={(text) => {
            setUrlParams({ page: null });
            setQ(text);
          }}
        />
        <SelectField label="Force" hideLabel value={force} onChange={filterBy("force")}>
          <option value="">Any force</option>
          {FORCES.map((each) => (
            <option key={each} value={each}>
              {MODALITIES[each].word}
            </option>
          ))}
        </SelectField>
        <SelectField label="Status on either side" hideLabel value={status} onChange={filterBy("status")}>
          <option value="">Any status</option>
          {ROW_STATUSES.map((each) => (
            <option key={each} value={each}>
              {STANDING_TERMS[each].word}
            </option>
          ))}
        </SelectField>
      </div>
      {rows.length === 0 && <EmptyState icon={SearchX} title="No provision matches" />}
      <ul className="divide-y">
        {shown.map((row) => (
          <ComparedRow key={`${row.a?.instanceId} ${row.b?.instanceId}`} row={row} comparison={comparison} />
        ))}
      </ul>
      {pager}
    </Panel>
  );
}
