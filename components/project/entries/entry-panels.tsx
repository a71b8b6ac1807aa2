"use client";

import { Pencil, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { RemoveEntryButton } from "@/components/project/remove-entry-button";
import { loadedStandards, type OpenProject } from "@/components/project/use-project";
import { Button, IconButton } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { useUrlText } from "@/components/ui/use-url-text";
import { EntryForm, LinkedEntryForm, type FormTarget } from "./entry-form";
import { entryRows } from "./entry-rows";

const FIRST_ROWS = 10;
const PANELS = [
  {
    kind: "declaration",
    list: "normative_applicability",
    title: "Declarations",
    add: "Declare",
    empty:
      "Say which provisions apply to this project. A run cannot comply while a requirement in its packet is unresolved.",
  },
  {
    kind: "deviation",
    list: "normative_deviations",
    title: "Deviations",
    add: "Record one",
    empty: "Record a provision that applies and is not met yet, with the reason and, if you have one, a last day.",
  },
  {
    kind: "check",
    list: "normative_checks",
    title: "Checks",
    add: "Bind a check",
    empty: "Bind a command to the provisions that it tests. Its result is evidence for them in each run.",
  },
  {
    kind: "counterexample",
    list: "normative_counterexamples",
    title: "Counterexamples",
    add: "Write one",
    empty: "Break a provision with a small edit to the source. Runs then check that its tests notice.",
  },
  {
    kind: "symbol",
    list: "normative_symbols",
    title: "Symbols",
    add: "Bind a symbol",
    empty: "Needed only where a constant's name in the source differs from the standard's words for it.",
  },
] as const;

type Target = FormTarget | { kind: "counterexample"; index?: number };

interface EntryPanelProps {
  project: OpenProject;
  panel: (typeof PANELS)[number];
  onOpen: (target: Target) => void;
}

function EntryPanel({ project, panel: { kind, list, title, add, empty }, onOpen }: EntryPanelProps): ReactNode {
  const [filter, setFilter] = useUrlText(title.toLowerCase());
  const rows = entryRows(project, kind);
  const matching = rows.filter(({ words }) => words.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <Panel
      title={title}
      count={rows.length || undefined}
      actions={
        <>
          {(rows.length > FIRST_ROWS || filter) && (
            <TextField
              label={`Filter the ${title.toLowerCase()}`}
              hideLabel
              type="search"
              placeholder="Filter"
              className="w-40"
              value={filter}
              onChange={setFilter}
            />
          )}
          <Button
            needs="admin"
            size="sm"
            icon={Plus}
            disabled={loadedStandards(project).length === 0}
            onClick={() => onOpen({ kind })}
          >
            {add}
          </Button>
        </>
      }
    >
      <LongList items={matching} first={FIRST_ROWS} empty={rows.length > 0 ? "No entry has those words." : empty}>
        {({ index, name, content, problem }) => (
          // With the name in the key, the next entry does not inherit the dialog of one that was removed.
          <li key={`${index} ${name}`} className="flex flex-wrap items-center gap-x-1 gap-y-2 py-2 pr-3 pl-4">
            <div className="min-w-0 flex-1 wrap-anywhere">{content}</div>
            <IconButton needs="admin" icon={Pencil} label={`Edit ${name}`} onClick={() => onOpen({ kind, index })} />
            <RemoveEntryButton project={project} list={list} index={index} name={name} />
            {problem && (
              <Notice tone="warn" className="mr-1 mb-1 w-full">
                {problem}
              </Notice>
            )}
          </li>
        )}
      </LongList>
    </Panel>
  );
}

export function EntryPanels({ project }: { project: OpenProject }): ReactNode {
  const [target, setTarget] = useState<FormTarget | null>(null);
  const router = useRouter();
  const open = (chosen: Target): void => {
    if (chosen.kind !== "counterexample") return setTarget(chosen);
    const { provision, standard } = project.settings.config.normative_counterexamples?.[chosen.index ?? -1] ?? {};
    router.push(links.counterexample(project.id, { provision, standard, index: chosen.index }));
  };
  return (
    <>
      {PANELS.map((panel) => (
        <EntryPanel key={panel.kind} project={project} panel={panel} onOpen={open} />
      ))}
      {target ? (
        <EntryForm project={project} target={target} onClose={() => setTarget(null)} />
      ) : (
        <LinkedEntryForm project={project} />
      )}
    </>
  );
}
