"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { useMemo, useState, type KeyboardEvent, type ReactNode, type RefObject } from "react";
import { IconButton } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { findText, type Match } from "./find-text";

interface FindBarProps {
  text: string;
  input: RefObject<HTMLInputElement | null>;
  onFound: (match: Match | undefined) => void;
  onLeave: () => void;
}

export function FindBar({ text, input, onFound, onLeave }: FindBarProps): ReactNode {
  const [{ wanted, at }, setSearch] = useState({ wanted: "", at: 0 });
  const matches = useMemo(() => findText(text, wanted), [text, wanted]);
  const search = (typed: string): void => {
    setSearch({ wanted: typed, at: 0 });
    onFound(findText(text, typed)[0]);
  };
  const step = (by: number): void => {
    const next = (at + by + matches.length) % matches.length || 0;
    setSearch({ wanted, at: next });
    onFound(matches[next]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    event.preventDefault();
    onLeave();
  };
  const count = matches.length > 0 ? `${Math.min(at + 1, matches.length)} of ${matches.length}` : "No match";
  return (
    <div className="flex items-center gap-1 border-b py-2 pr-3 pl-4">
      <TextField
        ref={input}
        label="Find in the file"
        hideLabel
        mono
        placeholder="Find text, or :line"
        className="flex-1"
        value={wanted}
        onChange={search}
        onKeyDown={onKeyDown}
      />
      <span role="status" className="px-1 text-xs whitespace-nowrap text-muted tabular-nums">
        {wanted && count}
      </span>
      <IconButton icon={ChevronUp} label="Previous match" disabled={matches.length === 0} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={matches.length === 0} onClick={() => step(1)} />
    </div>
  );
}
