"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { ProvisionContext } from "@/components/standard/provision-context";
import { TestNames } from "@/components/suite/test-name";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { useUrlState } from "@/components/ui/use-url-state";
import { APPLICABILITIES, GATE_EFFECTS, modalityTerm, STATUSES } from "@/components/ui/vocabulary";
import { plural, spelledOut } from "@/server/platform/words";
import type { MatrixRow } from "@/server/projects/matrix/matrix";
import { evidenceOf } from "./filters";
import { RowDetail, useProvisionLink, type RowProps } from "./row-detail";
import { STANDING_TERMS } from "./terms";
import { Tick, type TickState } from "./tick";

export const COLUMNS =
  "grid grid-cols-[1rem_minmax(0,1fr)] gap-x-3 px-4 @2xl:grid-cols-[1rem_minmax(0,1fr)_6rem_9rem_8.5rem] @3xl:grid-cols-[1rem_minmax(0,1fr)_5.5rem_12rem_8rem]";
const CELL = "min-w-0 text-xs leading-5";

function applicabilityOf({ basis, applicability }: MatrixRow): string {
  if (basis === "CONTRADICTORY_DECLARATIONS") return "Declared both ways";
  return basis === "NONE" ? "Not declared" : APPLICABILITIES[applicability].word;
}

interface ListedRowProps extends RowProps {
  tick: TickState;
  /** Of every test in the matrix. */
  shortNames: ReadonlyMap<string, string>;
}

export function Row({ tick, shortNames, ...props }: ListedRowProps): ReactNode {
  const { row } = props;
  const [opened, open] = useUrlState("row");
  const isOpen = opened === row.instanceId;
  const href = useProvisionLink(props);
  const evidence = evidenceOf(row);
  const isWaived = row.standing === "NOT_APPLICABLE";
  return (
    <li
      aria-label={row.label}
      className={clsx(COLUMNS, "gap-y-0.5 border-t py-2.5", tick.checked && "bg-accent-soft/50")}
    >
      <span className="pt-0.5">
        <Tick label={`Select ${row.label}`} {...tick} />
      </span>
      <button
        type="button"
        aria-expanded={isOpen}
        className="group min-w-0 self-start text-left wrap-anywhere"
        onClick={() => open(isOpen ? null : row.instanceId)}
      >
        <span className="font-medium group-hover:underline">{row.label}</span>{" "}
        <span className="ml-1 text-xs text-muted">{modalityTerm(row.modality, row.negated).word}</span>
        <ProvisionContext provision={row} brief={!isOpen} />
        <span className={isOpen ? "block" : "line-clamp-2 text-muted"}>{spelledOut(row.text)}</span>
      </button>
      <div className="col-start-2 flex min-w-0 flex-wrap gap-x-3 gap-y-1 @2xl:contents">
        <p className={clsx(CELL, row.applicability !== "APPLICABLE" && "text-muted")}>{applicabilityOf(row)}</p>
        <div className={CELL}>
          {evidence.length > 0 && (
            <Link href={href} className="font-mono hover:underline">
              <TestNames names={evidence} short={shortNames} most={1} />
            </Link>
          )}
          {row.citations.length > 0 && <p className="text-muted">{plural(row.citations.length, "citation")}</p>}
          {row.counterexamples.length > 0 && (
            <p className="text-muted">{plural(row.counterexamples.length, "counterexample")}</p>
          )}
          {evidence.length === 0 && !isWaived && (
            <Link href={href} className="text-accent hover:underline">
              Bind a test
            </Link>
          )}
        </div>
        <div className={CELL}>
          <div className="flex flex-wrap gap-1">
            <StatusBadge term={STANDING_TERMS[row.standing]} />
            <StrengthBadge strength={row.strength} />
            {row.deviation?.expired && <StatusBadge term={GATE_EFFECTS.EXPIRED} />}
          </div>
          {row.deviation?.entry.until && !row.deviation.expired && (
            <p className="text-muted">until {row.deviation.entry.until}</p>
          )}
          {row.earlier && !isWaived && row.earlier.status !== (row.current?.status ?? row.standing) && (
            <p className="text-muted">was {STATUSES[row.earlier.status].word.toLowerCase()}</p>
          )}
        </div>
      </div>
      {isOpen && <RowDetail {...props} />}
    </li>
  );
}
