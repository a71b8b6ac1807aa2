"use client";

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { useUrlState } from "@/components/ui/use-url-state";
import { AnnotationsPanel } from "./annotations-panel";
import { ClosurePanel } from "./closure-panel";
import { CommandsPanel } from "./commands-panel";
import { ENTRY_LISTS, entryListLink, type EntryList } from "./entries/entry-lists";
import { EntryPanel } from "./entries/entry-panel";
import { RemoveProjectButton } from "./remove-project-button";
import { StandardsPanel } from "./standards-panel";
import { useProject, type OpenProject } from "./use-project";
import { WithProject } from "./with-project";

const PART =
  "flex h-8 items-center gap-2 rounded-md px-2.5 font-medium text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink";

function Parts({ project: { id, settings }, shown }: { project: OpenProject; shown?: EntryList }): ReactNode {
  return (
    <nav aria-label="Settings" className="flex flex-wrap gap-0.5 lg:sticky lg:top-4 lg:flex-col">
      <Link href={links.projectSettings(id)} aria-current={shown ? undefined : "page"} className={PART}>
        General
      </Link>
      {ENTRY_LISTS.map((each) => {
        const problems = settings.problems.filter(({ kind }) => kind === each.kind).length;
        return (
          <Link
            key={each.kind}
            href={entryListLink(id, each.kind)}
            aria-current={each === shown ? "page" : undefined}
            className={PART}
          >
            {each.title} {problems > 0 && <Badge tone="warn">{problems} to mend</Badge>}{" "}
            <span className="ml-auto text-xs font-normal text-muted tabular-nums">
              {settings.config[each.list]?.length ?? 0}
            </span>
          </Link>
        );
      })}
    </nav>
  );
}

function General({ project }: { project: OpenProject }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-5">
      <StandardsPanel project={project} />
      <AnnotationsPanel project={project} />
      <CommandsPanel project={project} />
      <ClosurePanel project={project} />
    </div>
  );
}

export function ProjectSettingsScreen({ projectId }: { projectId: string }): ReactNode {
  const [part] = useUrlState("part");
  const shown = ENTRY_LISTS.find(({ kind }) => `${kind}s` === part);
  const { data } = useProject(projectId);
  return (
    <>
      <WithProject id={projectId}>
        {(project) => (
          <div className="grid items-start gap-5 lg:grid-cols-[14rem_minmax(0,1fr)]">
            <Parts project={project} shown={shown} />
            {shown ? <EntryPanel key={shown.kind} project={project} entries={shown} /> : <General project={project} />}
          </div>
        )}
      </WithProject>
      {/* A project that cannot be read can still be removed. */}
      {data && (!shown || data.fault !== null) && (
        <div className="flex justify-end">
          <RemoveProjectButton project={data} />
        </div>
      )}
    </>
  );
}
