"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { usePathname, useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { CONTROL } from "@/components/ui/fields";
import { ErrorNotice } from "@/components/ui/notice";
import { useDebounced } from "@/components/ui/use-debounced";
import { spelledOut } from "@/server/platform/words";
import { paletteGroups, type Here } from "./palette-groups";

function useHere(): Here | undefined {
  const id = /^\/projects\/([^/]+)/.exec(usePathname())?.[1];
  const { data } = useQuery(useTRPC().projects.get.queryOptions(id ? { id } : skipToken));
  return data?.settings ? { id: data.id, name: data.name, standards: data.settings.config.standards } : undefined;
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const [text, setText] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const settled = useDebounced(text, 100);
  const search = useQuery(
    useTRPC().palette.search.queryOptions({ text: settled }, { placeholderData: keepPreviousData }),
  );
  // Missions lie in the projects' folders, so they are read once each time that the palette opens.
  const missions = useQuery(useTRPC().palette.missions.queryOptions());
  const groups = paletteGroups(text, { ...search.data, missions: missions.data }, useHere());
  const hrefs = groups.flatMap(({ items }) => items.map(({ href }) => href));
  return (
    <Dialog title="Jump to" onClose={onClose}>
      <Command
        label="Search projects, runs and provisions"
        shouldFilter={false}
        vimBindings={false}
        loop
        // Results arrive after the keystroke, and may lack the item that was highlighted.
        value={hrefs.includes(highlighted) ? highlighted : (hrefs[0] ?? "")}
        onValueChange={setHighlighted}
      >
        <Command.Input
          value={text}
          onValueChange={setText}
          maxLength={200}
          placeholder="A project, a run, a mission, a label, or words of a provision"
          className={`${CONTROL} h-9 w-full`}
        />
        <ErrorNotice error={search.error ?? missions.error} className="mt-3" />
        <Command.List className="-mx-2 mt-1 max-h-[55dvh] overflow-y-auto">
          {groups.map(({ heading, items }) => (
            <Command.Group
              key={heading}
              heading={<span className="block px-2 pt-3 pb-1 text-xs font-medium text-muted">{heading}</span>}
            >
              {items.map(({ href, icon: Icon, label, detail, term }) => (
                <Command.Item
                  key={href}
                  value={href}
                  onSelect={() => {
                    onClose();
                    router.push(href);
                  }}
                  className="flex cursor-pointer items-center gap-2.5 rounded-md px-2 py-1.5 data-[selected=true]:bg-accent-soft"
                >
                  <Icon aria-hidden size={16} className="shrink-0 text-muted" />
                  <span className="min-w-0 flex-1">
                    <span className="block truncate">{spelledOut(label)}</span>
                    {detail && <span className="block truncate text-xs text-muted">{spelledOut(detail)}</span>}
                  </span>
                  {term && <StatusBadge term={term} className="max-sm:hidden" />}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.length === 0 && !search.error && (
          <p className="py-6 text-center text-muted">
            {search.isFetching || missions.isFetching || settled !== text
              ? "Searching…"
              : "Nothing matches those words."}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
