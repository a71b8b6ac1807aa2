"use client";

import clsx from "clsx";
import { Check, Circle, X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { TONES } from "@/components/ui/tone";
import type { Term } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { Item } from "@/server/runs/proposals/items";
import { lookOf } from "./item-look";
import type { Decision, Review } from "./use-review";

export const DECISIONS: Record<Decision | "undecided", Term> = {
  accepted: { word: "Accepted", tone: "good", icon: Check },
  rejected: { word: "Rejected", tone: "bad", icon: X },
  undecided: { word: "Undecided", tone: "neutral", icon: Circle },
};

export function ItemList({ items, review }: { items: Item[]; review: Review }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const { place, decisions, goTo } = review;
  useEffect(() => {
    // `scrollIntoView` would move the page too.
    const [box, row] = [list.current, list.current?.children[place]];
    if (box && row instanceof HTMLElement) box.scrollTop = row.offsetTop - (box.clientHeight - row.offsetHeight) / 2;
  }, [place]);
  return (
    <nav aria-label="Items" className="overflow-hidden rounded-lg border bg-surface lg:sticky lg:top-4">
      <ol ref={list} className="relative max-h-40 divide-y overflow-y-auto lg:max-h-[calc(100dvh-9rem)]">
        {items.map((item, at) => {
          const [decision, look] = [DECISIONS[decisions.get(item.id) ?? "undecided"], lookOf(item)];
          return (
            <li key={item.id}>
              <button
                type="button"
                aria-current={at === place || undefined}
                tabIndex={at === place ? 0 : -1}
                title={item.id}
                className="flex w-full items-center gap-2.5 px-3 py-1.5 text-left -outline-offset-2 hover:bg-canvas aria-[current]:bg-accent-soft"
                onClick={() => goTo(at)}
              >
                <StatusIcon term={decision} size={14} />
                <span className="min-w-0">
                  <span className="block truncate font-medium">{spelledOut(item.id)}</span>
                  <span className={clsx("block text-xs", TONES[look.tone].text)}>{look.word}</span>
                </span>
                <span className="sr-only">{decision.word}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
