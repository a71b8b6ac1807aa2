"use client";

import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import type { Passage } from "@/server/standards/document";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { MarkedProvision } from "@/server/standards/store/standard-text";
import type { Colours } from "./colours/colours";
import { statusFill, StatusLink } from "./colours/marks";
import { PlaceLink } from "./place-link";
import { segmentsOf } from "./segments";

export interface Marking {
  standard: StandardRef;
  part: number;
  provisions: Map<string, MarkedProvision>;
  /** Where each provision ends. Its label stands there, and so does its one stop for the Tab key. */
  lastMarks: Set<Passage["marks"][number]>;
  selected: string | undefined;
  colours: Colours | null;
}

function fillOf({ modality }: MarkedProvision): string {
  if (modality === null) return "";
  return modality === "SHALL" ? "bg-accent/18" : "bg-subtle";
}

interface MarkedTextProps {
  passage: Passage;
  marking: Marking;
  from?: number;
  to?: number;
}

export function MarkedText({
  passage: { text, marks },
  marking,
  from = 0,
  to = text.length,
}: MarkedTextProps): ReactNode {
  const { standard, part, provisions, lastMarks, selected, colours } = marking;
  return segmentsOf(marks, from, to).map(({ start, end, marks: covering }) => {
    const words = spelledOut(text.slice(start, end));
    const provision = provisions.get(covering[0]?.instanceId ?? "");
    if (!provision) return words;
    const isSelected = covering.some(({ instanceId }) => instanceId === selected);
    const ending = covering
      .filter((mark) => mark.end === end && lastMarks.has(mark))
      .flatMap(({ instanceId }) => provisions.get(instanceId) ?? []);
    const unprinted = ending.filter(({ label }) => !text.includes(label));
    return (
      <Fragment key={start}>
        <PlaceLink
          standard={standard}
          at={{ provision: provision.instanceId, part: String(part) }}
          tabIndex={ending.includes(provision) && !unprinted.includes(provision) ? undefined : -1}
          aria-current={isSelected ? "location" : undefined}
          className={clsx(
            "rounded-xs box-decoration-clone py-0.5 underline decoration-accent/40 decoration-dotted underline-offset-4 select-text hover:decoration-accent hover:decoration-solid aria-[current]:decoration-accent aria-[current]:decoration-solid aria-[current]:decoration-2",
            colours ? statusFill(colours, covering) : fillOf(provision),
          )}
        >
          {words}
        </PlaceLink>
        {unprinted.map(({ instanceId, label }) => (
          <PlaceLink
            key={instanceId}
            standard={standard}
            at={{ provision: instanceId, part: String(part) }}
            className="ml-1 inline-block rounded border px-1 font-sans text-[11px]/4 text-muted select-none hover:border-accent hover:text-accent"
          >
            {label}
          </PlaceLink>
        ))}
        {colours &&
          ending.map(({ instanceId }) => (
            <StatusLink key={instanceId} colours={colours} instanceId={instanceId} className="ml-1 align-middle" />
          ))}
      </Fragment>
    );
  });
}
