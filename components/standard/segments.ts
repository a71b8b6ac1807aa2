import type { Passage } from "@/server/standards/document";

type Mark = Passage["marks"][number];

export interface Segment {
  start: number;
  end: number;
  /** Those that cover it, narrowest first. */
  marks: Mark[];
}

/** Cuts a stretch of a passage wherever a mark begins or ends. Marks overlap, as a list's lead-in does with its items. */
export function segmentsOf(marks: readonly Mark[], from: number, to: number): Segment[] {
  const inner = marks.flatMap(({ start, end }) => [start, end]).filter((cut) => cut > from && cut < to);
  const cuts = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
  const narrowestFirst = marks.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? from;
    return { start, end, marks: narrowestFirst.filter((mark) => mark.start <= start && mark.end >= end) };
  });
}

/** Neighbouring rows make one table, and neighbouring items one list. */
export function blocksOf(passages: readonly Passage[]): [Passage, ...Passage[]][] {
  const blocks: [Passage, ...Passage[]][] = [];
  for (const passage of passages) {
    const open = blocks.at(-1);
    if (open?.[0].kind === passage.kind && (passage.kind === "row" || passage.kind === "item")) open.push(passage);
    else blocks.push([passage]);
  }
  return blocks;
}
