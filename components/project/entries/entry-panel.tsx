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
import { matcher } from "@/server/projects/suites/matches";
import { EntryForm, type FormTarget } from "./entry-form";
import type { EntryList } from "./entry-lists";
import { entryRows } from "./entry-rows";

const FIRST_ROWS = 50;
const FILTER_ABOVE = 10;

export function EntryPanel({
  project,
  entries: { kind, list, title, add, empty },
}: {
  project: OpenProject;
  entries: EntryList;
}): ReactNode {
  const [filter, setFilter] = useUrlText("q");
  const [target, setTarget] = useState<FormTarget | null>(null);
  const router = useRouter();
  const open = (index?: number): void => {
    if (kind !== "counterexample") return setTarget({ kind, index });
    const { provision, standard } = project.settings.config.normative_counterexamples?.[index ?? -1] ?? {};
    router.push(links.counterexample(project.id, { provision, standard, index }));
  };
  const matches = matcher(filter);
  const rows = entryRows(project, kind);
  const matching = rows.filter(({ words }) => matches(words));
  return (
    <Panel
      title={title}
      count={rows.length || undefined}
      actions={
        <>
          {(rows.length > FILTER_ABOVE || filter) && (
            <TextField
              label={`Filter the ${title.toLowerCase()}`}
              hideLabel
              type="search"
              placeholder="Filter"
              className="w-40 sm:w-64"
              value={filter}
              onChange={setFilter}
            />
          )}
          <Button
            needs="admin"
            size="sm"
            icon={Plus}
            disabled={loadedStandards(project).length === 0}
            onClick={() => open()}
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
            <IconButton needs="admin" icon={Pencil} label={`Edit ${name}`} onClick={() => open(index)} />
            <RemoveEntryButton project={project} list={list} index={index} name={name} />
            {problem && (
              <Notice tone="warn" className="mr-1 mb-1 w-full">
                {problem}
              </Notice>
            )}
          </li>
        )}
      </LongList>
      {target && <EntryForm project={project} target={target} onClose={() => setTarget(null)} />}
    </Panel>
  );
}
