"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Card } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { OutlineEntry, StandardPart } from "@/server/standards/store/standard-text";
import { useColours } from "./colours/colours";
import type { Marking } from "./marked-text";
import { PlaceLink } from "./place-link";
import { sectionName } from "./section-name";
import { SectionText } from "./section-text";

interface PartTextProps {
  standard: StandardRef;
  outline: OutlineEntry[];
  part: number;
  /** What to bring into view: a provision's instance id or, failing that, a section's number. */
  selected: string | undefined;
  section: string | undefined;
}

function Sections({
  standard,
  part,
  selected,
  section,
  content,
}: PartTextProps & { content: StandardPart }): ReactNode {
  const colours = useColours();
  const colouredBy = colours?.matrix.project.id;
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mark = [...(root.current?.querySelectorAll("[aria-current]") ?? [])].at(-1);
    if (mark) {
      const { top, bottom } = mark.getBoundingClientRect();
      if (top < 0 || bottom > window.innerHeight) mark.scrollIntoView({ block: "center" });
    } else if (section) root.current?.querySelector(`[data-section="${CSS.escape(section)}"]`)?.scrollIntoView();
    // Badges lengthen the text when they arrive.
  }, [selected, section, content, colouredBy]);

  const marks = content.sections.flatMap(({ passages }) => passages.flatMap((passage) => passage.marks));
  const marking: Marking = {
    standard,
    part,
    selected,
    colours,
    provisions: new Map(content.provisions.map((each) => [each.instanceId, each])),
    lastMarks: new Set(new Map(marks.map((mark) => [mark.instanceId, mark])).values()),
  };
  return (
    <div ref={root} className="mx-auto max-w-3xl p-4 md:p-6">
      {content.sections.map((each) => (
        <SectionText key={each.number} section={each} marking={marking} />
      ))}
    </div>
  );
}

const TURN = "flex min-w-0 items-center gap-1 text-muted hover:text-ink";

/** One part of the text, and the way to its neighbours. */
export function PartText(props: PartTextProps): ReactNode {
  const { standard, outline, part } = props;
  const content = useQuery(useTRPC().standards.part.queryOptions({ ...standard, part }, { staleTime: Infinity }));
  const before = outline.findLast((each) => each.part === part - 1);
  const after = outline.find((each) => each.part === part + 1);
  return (
    <Card role="article" aria-label="Text">
      <Loaded query={content} rows={12}>
        {(loaded) => <Sections {...props} content={loaded} />}
      </Loaded>
      {(before ?? after) && (
        <nav aria-label="Parts of the text" className="flex gap-6 border-t px-4 py-3">
          {before && (
            <PlaceLink standard={standard} at={{ section: before.number }} rel="prev" className={TURN}>
              <ChevronLeft aria-hidden size={14} className="shrink-0" />
              <span className="truncate">Previous: {sectionName(before)}</span>
            </PlaceLink>
          )}
          {after && (
            <PlaceLink standard={standard} at={{ section: after.number }} rel="next" className={`${TURN} ml-auto`}>
              <span className="truncate">Next: {sectionName(after)}</span>
              <ChevronRight aria-hidden size={14} className="shrink-0" />
            </PlaceLink>
          )}
        </nav>
      )}
    </Card>
  );
}
