"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useKey } from "@/components/ui/use-key";
import type { Item } from "@/server/runs/proposals/items";
import type { Review } from "./use-review";

interface KeyButtonProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  letter: string;
  /** A key that is held down must not decide what nobody has seen. */
  repeats?: boolean;
  onPress: () => void;
}

function KeyButton({ letter, repeats, onPress, children, ...rest }: KeyButtonProps): ReactNode {
  useKey(letter, ({ repeat }) => {
    if (!rest.disabled && (repeats || !repeat)) onPress();
  });
  return (
    <Button aria-keyshortcuts={letter} onClick={onPress} {...rest}>
      {children}
      <kbd aria-hidden className="rounded border border-current/35 px-1 font-sans text-[11px] leading-4 max-sm:hidden">
        {letter}
      </kbd>
    </Button>
  );
}

interface ReviewBarProps {
  items: Item[];
  review: Review;
  /** Null for somebody who may not accept. */
  onFinish: (() => void) | null;
}

/** The decisions and their keys. It stays in view below a long item. */
export function ReviewBar({ items, review, onFinish }: ReviewBarProps): ReactNode {
  const { place, decisions, leftOut, canUndo, goTo, decide, undo } = review;
  const ids = items.slice(place, place + 1).map(({ id }) => id);
  const rejected = [...decisions.values()].filter((each) => each === "rejected").length;
  const open = items.length - decisions.size;
  return (
    <div role="group" aria-label="Decide" className="sticky bottom-0 z-10 -mx-1 mt-auto bg-canvas px-1 py-2">
      <div className="flex flex-wrap items-center gap-2 rounded-lg border bg-surface p-2 shadow-sm">
        <KeyButton letter="A" variant={open > 0 ? "primary" : "secondary"} onPress={() => decide(ids, "accepted")}>
          Accept
        </KeyButton>
        <KeyButton letter="R" variant="danger" onPress={() => decide(ids, "rejected")}>
          Reject
        </KeyButton>
        <KeyButton letter="U" variant="ghost" disabled={!canUndo} onPress={undo}>
          Undo
        </KeyButton>
        <KeyButton letter="K" variant="ghost" repeats className="max-sm:hidden" onPress={() => goTo(place - 1)}>
          Previous
        </KeyButton>
        <KeyButton letter="J" variant="ghost" repeats onPress={() => goTo(place + 1)}>
          Next
        </KeyButton>
        <p role="status" className="min-w-0 flex-1 basis-44 px-1 text-muted tabular-nums sm:text-right">
          {decisions.size - rejected} accepted, {rejected} rejected, {open} to go
        </p>
        <KeyButton
          letter="F"
          needs="admin"
          variant={open > 0 ? "secondary" : "primary"}
          disabled={!onFinish || leftOut.size === items.length}
          onPress={() => onFinish?.()}
        >
          Finish
        </KeyButton>
      </div>
    </div>
  );
}
