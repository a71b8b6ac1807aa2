"use client";

import { useState, type ReactNode } from "react";
import { Button } from "./button";

const MORE_AT_A_TIME = 50;

interface LongListProps<T> {
  items: readonly T[];
  /** How many show at first. */
  first: number;
  empty?: ReactNode;
  /** Gives a keyed `li`. */
  children: (item: T, index: number) => ReactNode;
}

/** The rows of a panel, with the rest a click away. */
export function LongList<T>({ items, first, empty, children }: LongListProps<T>): ReactNode {
  const [shown, setShown] = useState(first);
  if (items.length === 0) return empty && <p className="px-4 py-3 text-muted">{empty}</p>;
  const hidden = items.length - shown;
  return (
    <>
      <ul className="divide-y">{items.slice(0, shown).map(children)}</ul>
      {hidden > 0 && (
        <div className="border-t px-2 py-1">
          <Button variant="ghost" size="sm" onClick={() => setShown(shown + MORE_AT_A_TIME)}>
            {hidden > MORE_AT_A_TIME ? `Show ${MORE_AT_A_TIME} more of ${hidden}` : `Show ${hidden} more`}
          </Button>
        </div>
      )}
    </>
  );
}
