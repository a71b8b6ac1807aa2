"use client";

import clsx from "clsx";
import { ListTree } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { groupBy } from "@/server/platform/collections";
import { plural } from "@/server/platform/words";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { OutlineEntry } from "@/server/standards/store/standard-text";
import { useColours } from "./colours/colours";
import { SectionTrouble } from "./colours/marks";
import { PlaceLink } from "./place-link";
import { sectionName } from "./section-name";

interface OutlineProps {
  standard: StandardRef;
  sections: OutlineEntry[];
  current: string | undefined;
}

/** Only the way to the current section is unfolded, so a long standard's outline stays short. */
export function Outline({ standard, sections, current }: OutlineProps): ReactNode {
  const [shown, setShown] = useState(false);
  const colours = useColours();
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const link = nav.current?.querySelector("[aria-current]");
    // Not scrollIntoView, which would move the text as well.
    if (link instanceof HTMLElement) nav.current?.scrollTo({ top: link.offsetTop - nav.current.clientHeight / 2 });
  }, [current]);

  const below = groupBy(sections, ({ parent }) => parent);
  const parents = new Map(sections.map(({ number, parent }) => [number, parent]));
  // A document that opens with its title has every section below that one.
  const roots = below.get(null) ?? [];
  const unfolded = new Set(roots.length === 1 ? roots.map(({ number }) => number) : []);
  for (let number = current ?? null; number !== null; number = parents.get(number) ?? null) unfolded.add(number);

  const level = (parent: string | null): ReactNode =>
    below.has(parent) && (
      <ul className={clsx(parent !== null && "ml-2.5 border-l pl-1")}>
        {below.get(parent)?.map((section) => (
          <li key={section.number}>
            <PlaceLink
              standard={standard}
              at={{ section: section.number }}
              title={sectionName(section)}
              aria-current={section.number === current ? "location" : undefined}
              onClick={() => setShown(false)}
              className="flex h-7 items-center gap-2 rounded-md px-2 text-[13px] text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-subtle aria-[current]:font-medium aria-[current]:text-ink"
            >
              <span className="flex-1 truncate">{sectionName(section)}</span>
              <SectionTrouble counts={colours?.sections.get(section.number)} />
              {section.provisions > 0 && (
                <span title={plural(section.provisions, "provision")} className="text-xs tabular-nums">
                  {section.provisions}
                </span>
              )}
            </PlaceLink>
            {unfolded.has(section.number) && level(section.number)}
          </li>
        ))}
      </ul>
    );
  return (
    <div className="min-w-0 md:sticky md:top-4">
      <Button icon={ListTree} aria-expanded={shown} onClick={() => setShown(!shown)} className="md:hidden">
        Outline
      </Button>
      <nav
        ref={nav}
        aria-label="Outline"
        className={clsx("relative overflow-y-auto max-md:mt-2 md:max-h-[calc(100dvh-2rem)]", !shown && "max-md:hidden")}
      >
        {level(null)}
      </nav>
    </div>
  );
}
