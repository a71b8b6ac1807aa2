"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusIcon } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { listSome, plural } from "@/server/platform/words";
import { ROW_STATUSES, type Matrix, type RowStatus } from "@/server/projects/matrix/matrix";
import { setFilters, type Filters } from "./filters";
import { StandingBar } from "./standing-bar";
import { StrengthFilter } from "./strength-filter";
import { STANDING_FILLS, STANDING_TERMS } from "./terms";

const FORCES = [
  { value: "ALL", label: "All" },
  { value: "SHALL", label: "Shall" },
  { value: "SHOULD", label: "Should" },
  { value: "MAY", label: "May" },
] as const;
const SHOWN_AT_ZERO: RowStatus[] = ["SATISFIED", "VIOLATED", "UNDECLARED"];

export function Summary({
  matrix,
  filters: { force, status, strength },
}: {
  matrix: Matrix;
  filters: Filters;
}): ReactNode {
  const counts = matrix.totals[force];
  const noun = force === "ALL" ? "provision" : `${force} provision`;
  return (
    <Card className="flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div>
          <h2 className="text-base font-semibold">
            {counts.SATISFIED} of {plural(counts.total, noun)} satisfied
          </h2>
          <p className="text-muted">
            {counts.UNDECLARED > 0 && `${counts.UNDECLARED} undeclared, so this is not the whole standard. `}
            Only what was judged on the files and settings as they are now counts.
          </p>
        </div>
        <Segmented
          label="Force"
          options={FORCES}
          value={force}
          onChange={(value) => setFilters({ force: value === "ALL" ? null : value })}
        />
      </div>
      <StandingBar counts={counts} strengths={matrix.strengths[force]} className="h-2.5" />
      <div role="group" aria-label="Status" className="flex flex-wrap gap-1.5">
        {ROW_STATUSES.filter((each) => counts[each] > 0 || each === status || SHOWN_AT_ZERO.includes(each)).map(
          (each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === status}
              className="relative flex h-8 items-center gap-1.5 overflow-hidden rounded-md border px-2.5 hover:bg-subtle aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => setFilters({ status: each === status ? null : each, strength: null })}
            >
              <StatusIcon term={STANDING_TERMS[each]} size={14} />
              <span className="font-semibold tabular-nums">{counts[each]}</span> {STANDING_TERMS[each].word}
              <span className={clsx("absolute inset-x-0 bottom-0 h-0.5", STANDING_FILLS[each])} />
            </button>
          ),
        )}
      </div>
      <StrengthFilter counts={matrix.strengths[force]} chosen={strength} />
    </Card>
  );
}

export function Notices({
  matrix: { totals, rows, problems, strayKeywords, standard },
  mendAt,
}: {
  matrix: Matrix;
  /** The address of the settings with the first problem. */
  mendAt: string;
}): ReactNode {
  const expired = rows.filter(({ deviation }) => deviation?.expired).map(({ label }) => label);
  return (
    <>
      {expired.length > 0 && (
        <Notice tone="warn" title={`${plural(expired.length, "deviation has", "deviations have")} expired`}>
          Meet {listSome(expired)}, or set a later day. An expired deviation from a requirement fails every gate.
        </Notice>
      )}
      {totals.ALL.STALE > 0 && (
        <Notice tone="warn" title={`${plural(totals.ALL.STALE, "status is", "statuses are")} stale`}>
          The source, the settings or the dependencies have changed since they were judged. Verify to bring them up to
          date.
        </Notice>
      )}
      {problems.length > 0 && (
        <Notice
          tone="warn"
          action={
            <ButtonLink size="sm" href={mendAt}>
              Mend
            </ButtonLink>
          }
        >
          {listSome(problems, 1)}
        </Notice>
      )}
      {strayKeywords > 0 && (
        <Notice
          tone="warn"
          action={
            <ButtonLink size="sm" href={links.standard(standard, { tab: "report" })}>
              Review
            </ButtonLink>
          }
        >
          The standard has {plural(strayKeywords, "normative keyword")} that no provision holds, and so no row shows.
        </Notice>
      )}
    </>
  );
}
