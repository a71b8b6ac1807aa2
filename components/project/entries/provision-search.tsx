"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useEffect, useId, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from "react";
import { ProvisionContext } from "@/components/standard/provision-context";
import { errorText, useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { CONTROL } from "@/components/ui/fields";
import { useDebounced } from "@/components/ui/use-debounced";
import { modalityTerm } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import { refKey, type StandardRef } from "@/server/standards/provision-ref";
import type { Hit } from "@/server/standards/store/find-provisions";

const SUGGESTIONS = 30;

interface ProvisionSearchProps extends Pick<ComponentProps<"input">, "id" | "aria-describedby"> {
  standards: StandardRef[];
  /** Names that are not offered again. */
  chosen: string[];
  onChoose: (hit: Hit) => void;
}

/** A combobox over the normative provisions. It holds its form back until one is chosen. */
export function ProvisionSearch({ standards, chosen, onChoose, ...control }: ProvisionSearchProps): ReactNode {
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const [place, setPlace] = useState(0);
  const settled = useDebounced(text, 100);
  const search = useQuery(
    useTRPC().standards.search.queryOptions(
      { standards, text: settled, normativeOnly: true, limit: SUGGESTIONS },
      { placeholderData: keepPreviousData, staleTime: Infinity },
    ),
  );
  const hits = (search.data?.hits ?? []).filter(
    ({ name, instanceId }) => !chosen.includes(name) && !chosen.includes(instanceId),
  );
  const isBehind = settled !== text || search.isPlaceholderData || search.isPending;
  const isListing = open && hits.length > 0;
  const activeId = isListing ? `${listId}-${place}` : undefined;

  useEffect(() => {
    input.current?.setCustomValidity(chosen.length > 0 ? "" : "Choose a provision from the list.");
  }, [chosen.length]);
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  const type = (typed: string, suggest: boolean): void => {
    setText(typed);
    setPlace(0);
    setOpen(suggest);
  };
  const choose = (hit: Hit): void => {
    onChoose(hit);
    type("", false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") setOpen(false);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (isListing) setPlace((place + (event.key === "ArrowDown" ? 1 : hits.length - 1)) % hits.length);
      setOpen(true);
    }
    if (event.key === "Enter" && open) {
      event.preventDefault();
      // A list that still answers an earlier keystroke would give the wrong provision.
      const hit = isBehind ? undefined : hits[place];
      if (hit) choose(hit);
    }
  };

  return (
    <div className="relative">
      <input
        ref={input}
        role="combobox"
        autoComplete="off"
        maxLength={200}
        aria-autocomplete="list"
        aria-expanded={isListing}
        aria-controls={isListing ? listId : undefined}
        aria-activedescendant={activeId}
        data-suggesting={open}
        placeholder="Search by label, section or words"
        className={clsx(CONTROL, "h-8 w-full")}
        value={text}
        onChange={(event) => type(event.target.value, true)}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
        {...control}
      />
      {open && (
        <div
          className="absolute inset-x-0 z-10 mt-1 overflow-hidden rounded-md border bg-surface shadow-lg"
          // The focus stays in the input.
          onMouseDown={(event) => event.preventDefault()}
        >
          {isListing ? (
            <ul
              id={listId}
              role="listbox"
              aria-label="Matching provisions"
              aria-busy={isBehind}
              className="max-h-64 overflow-y-auto p-1"
            >
              {hits.map((hit, index) => (
                <li
                  key={refKey(hit)}
                  id={`${listId}-${index}`}
                  role="option"
                  aria-selected={index === place}
                  className="cursor-pointer rounded px-2 py-1.5 hover:bg-subtle aria-selected:bg-subtle"
                  onClick={() => choose(hit)}
                >
                  <span className="flex items-center justify-between gap-2 font-medium wrap-anywhere">
                    {hit.label}
                    {standards.length > 1 && ` · ${hit.standard.id}`}
                    <StatusBadge term={modalityTerm(hit.modality, hit.negated)} />
                  </span>
                  <ProvisionContext provision={hit} brief />
                  <span className="line-clamp-2 text-xs wrap-anywhere text-muted">{spelledOut(hit.text)}</span>
                </li>
              ))}
            </ul>
          ) : (
            <p role="status" className="px-3 py-2 text-muted">
              {search.error ? errorText(search.error) : isBehind ? "Searching…" : "No provision matches those words."}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
