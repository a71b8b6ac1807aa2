import type { Passage, Section } from "@/server/standards/document";

/** A passage, with its place among the lists of its section. */
export interface Nested {
  passage: Passage;
  depth: number;
  /** After a colon, a short line is what the sentence before displays, such as a pattern or an address. */
  followsColon?: boolean;
  /** The item that it continues, or else the nearest passage that is less deep. */
  above?: Nested;
  /** The prose just before it, at any depth. */
  previous?: Nested;
  /** The last passage before it at its own depth, in the same list. */
  sibling?: Nested;
}

/** Where a provision's own words start. */
export interface Spot extends Nested {
  start: number;
}

export function nestingOf({ passages }: Section): Nested[] {
  let open: Nested[] = [];
  let previous: Nested | undefined;
  return passages.map((passage, at) => {
    const { kind, depth = 0 } = passage;
    if (kind === "heading") [open, previous] = [[], undefined];
    if (kind === "heading" || kind === "code") return { passage, depth };
    while ((open.at(-1)?.depth ?? -1) > depth) open.pop();
    const sibling = open.at(-1)?.depth === depth ? open.pop() : undefined;
    const item = [sibling, sibling?.above].find((each) => each?.passage.kind === "item" && each.depth === depth);
    const followsColon = passages[at - 1]?.text.endsWith(":");
    const nested = { passage, depth, followsColon, above: (kind !== "item" && item) || open.at(-1), previous, sibling };
    // Every row of a table follows the same paragraph.
    open.push(kind === "row" && sibling ? sibling : nested);
    previous = kind === "row" ? undefined : nested;
    return nested;
  });
}
