"use client";

import clsx from "clsx";
import { ChevronRight, EqualNot } from "lucide-react";
import { useId, type ReactNode } from "react";
import { Badge, StatusIcon } from "@/components/ui/badge";
import { Prose } from "@/components/ui/prose";
import { TONES } from "@/components/ui/tone";
import { TOPOLOGIES } from "@/server/boards/engine/lanes";
import { groupBy } from "@/server/platform/collections";
import type { Cell, Row } from "./rows";
import { changeAddress, useAddress } from "./use-address";

/** Where it is narrow, a row's name takes a line of its own above the four cells. */
const ROW = "grid grid-cols-4 @2xl:grid-cols-[minmax(12rem,1.3fr)_repeat(4,minmax(0,1fr))]";
const CELL = "px-1 py-2 text-center text-xs @2xl:pr-0 @2xl:pl-2 @2xl:text-left";

function Value({ cell: { term, differs } }: { cell: Cell }): ReactNode {
  return (
    <td
      className={clsx(
        CELL,
        "relative flex items-center justify-center gap-1 @2xl:justify-between",
        differs && "bg-subtle",
      )}
    >
      <span
        className={clsx(
          "flex flex-col items-center gap-x-1.5 gap-y-0.5 @2xl:flex-row",
          TONES[term.tone].text,
          term.tone !== "neutral" && "font-semibold",
        )}
      >
        <StatusIcon term={term} size={14} />
        {term.word}
      </span>
      {differs && (
        <EqualNot
          role="img"
          aria-label={`differs from ${TOPOLOGIES[0]}`}
          size={12}
          className="absolute top-1 right-1 shrink-0"
        />
      )}
    </td>
  );
}

function Reasons({ row: { meaning, cells } }: { row: Row }): ReactNode {
  const groups = [...groupBy(cells, ({ reason }) => reason)];
  return (
    <>
      <p className="text-muted">
        <Prose>{meaning}</Prose>
      </p>
      <dl className="mt-1.5 grid gap-x-4 gap-y-1 @2xl:grid-cols-[auto_1fr]">
        {groups.map(([reason, alike]) => (
          <div key={reason} className="col-span-full grid grid-cols-subgrid">
            <dt className={clsx("font-semibold", groups.length > 1 && "font-mono")}>
              {groups.length === 1 ? "All four" : alike.map(({ topology }) => topology).join(", ")}
            </dt>
            <dd className="min-w-0 wrap-anywhere">
              <Prose>{reason}</Prose>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function RowGroup({ row, open, onToggle }: { row: Row; open: boolean; onToggle: () => void }): ReactNode {
  const id = useId();
  return (
    <tbody className="block border-b">
      {/* The button in it takes the keyboard, and its click comes here too. */}
      <tr className={clsx(ROW, "cursor-pointer hover:bg-canvas")} onClick={onToggle}>
        <th scope="row" className="col-span-full flex font-normal @2xl:col-span-1">
          <button
            type="button"
            aria-expanded={open}
            aria-controls={open ? id : undefined}
            className="flex min-h-8 w-full items-center gap-1.5 px-3 text-left scroll-mt-14 -outline-offset-2 @2xl:min-h-10 @2xl:pr-1"
          >
            <ChevronRight aria-hidden size={14} className={clsx("shrink-0 text-muted", open && "rotate-90")} />
            <span className="font-semibold whitespace-nowrap">{row.name}</span>{" "}
            <span className="min-w-0 flex-1 text-xs text-muted">{row.hint}</span>{" "}
            {row.cells.some(({ differs }) => differs) && (
              <Badge className="text-ink! @2xl:hidden">
                <EqualNot aria-hidden size={12} />
                Differs
              </Badge>
            )}
          </button>
        </th>
        {row.cells.map((cell) => (
          <Value key={cell.topology} cell={cell} />
        ))}
      </tr>
      {open && (
        <tr id={id} className="block">
          <td
            colSpan={TOPOLOGIES.length + 1}
            className="block border-t border-dashed bg-canvas py-2.5 pr-4 pl-8 text-xs"
          >
            <Reasons row={row} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function Comparison({ rows }: { rows: Row[] }): ReactNode {
  const opened = useAddress().get("why")?.split(".") ?? [];
  const toggle = (id: string): void =>
    changeAddress({ why: (opened.includes(id) ? opened.filter((each) => each !== id) : [...opened, id]).join(".") });
  return (
    <div className="@container">
      <table aria-label="Answers and clauses, by topology" className="block">
        <thead className="sticky top-0 z-10 block border-b bg-surface">
          <tr className={clsx(ROW, "items-end")}>
            <th scope="col" className="sr-only @2xl:not-sr-only">
              <span className="sr-only">Question</span>
            </th>
            {TOPOLOGIES.map((topology) => (
              <th key={topology} scope="col" aria-label={topology} className={clsx(CELL, "font-mono font-semibold")}>
                {topology.split(/(?<=_)/).flatMap((part) => [part, <wbr key={part} />])}
              </th>
            ))}
          </tr>
        </thead>
        {rows.map((row) => (
          <RowGroup key={row.id} row={row} open={opened.includes(row.id)} onToggle={() => toggle(row.id)} />
        ))}
      </table>
      <p className="px-4 py-2 text-xs text-muted">
        <EqualNot role="img" aria-label="This sign" size={12} className="inline text-ink" /> marks what differs from{" "}
        {TOPOLOGIES[0]}. Open a row for its reasons.
      </p>
    </div>
  );
}
