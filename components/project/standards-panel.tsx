"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { RetiredNotice } from "@/components/standard/manage/retired-notice";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { plural } from "@/server/platform/words";
import type { BoundStandard } from "@/server/projects/config/config";
import type { StandardRef } from "@/server/standards/provision-ref";
import { BindDialog } from "./bind-dialog";
import { CorrectionsNotice } from "./corrections-notice";
import { RemoveEntryButton } from "./remove-entry-button";
import { UnreadStandard } from "./unread-standard";
import type { OpenProject } from "./use-project";

export function StandardsPanel({ project }: { project: OpenProject }): ReactNode {
  const { config, unavailable, corrections, cautions } = project.settings;
  const stored = useQuery(useTRPC().standards.list.queryOptions()).data;
  const [binding, setBinding] = useState<{ switching?: BoundStandard; suggested?: StandardRef } | null>(null);
  const isEmpty = config.standards.length === 0;
  return (
    <Panel
      title="Standards"
      count={config.standards.length || undefined}
      actions={
        <Button
          needs="admin"
          size="sm"
          variant={isEmpty ? "primary" : "secondary"}
          icon={Plus}
          onClick={() => setBinding({})}
        >
          Bind a standard
        </Button>
      }
    >
      {isEmpty && (
        <EmptyState icon={BookOpen} title="No standard is bound">
          Bind the standard that this code must meet. Then say which of its provisions apply, and what proves them.
        </EmptyState>
      )}
      <ul className="divide-y">
        {config.standards.map((bound, index) => {
          const name = `${bound.id} ${bound.revision}`;
          const summary = stored?.find(({ id, revision }) => id === bound.id && revision === bound.revision);
          const fault = unavailable.find(({ id }) => id === bound.id);
          const state = corrections.find(({ id }) => id === bound.id);
          return (
            <li key={name} className="flex flex-wrap items-center gap-x-1 gap-y-2 px-4 py-2.5">
              <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
                {fault ? (
                  <span className="font-medium">{name}</span>
                ) : (
                  <Link href={links.standard(bound)} className="font-medium hover:underline">
                    {name}
                  </Link>
                )}
                <p className="mt-0.5 text-xs text-muted">
                  {[
                    summary?.title,
                    summary && plural(summary.provisions, "provision"),
                    state?.applied && plural(state.applied, "correction"),
                    bound.path ?? "no copy in the project",
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </div>
              <Button needs="admin" size="sm" variant="ghost" onClick={() => setBinding({ switching: bound })}>
                Switch revision
              </Button>
              <RemoveEntryButton project={project} list="standards" index={index} name={name} />
              <RetiredNotice
                standard={bound}
                className="w-full"
                onSwitch={(suggested) => setBinding({ switching: bound, suggested })}
              />
              <UnreadStandard project={project} bound={bound} />
              {state && (
                <CorrectionsNotice
                  projectId={project.id}
                  standard={{ id: bound.id, revision: bound.revision }}
                  state={state}
                />
              )}
            </li>
          );
        })}
      </ul>
      {cautions.map((caution) => (
        <Notice key={caution} tone="warn" className="mx-4 mb-2.5">
          {caution}
        </Notice>
      ))}
      {binding && <BindDialog project={project} {...binding} onClose={() => setBinding(null)} />}
    </Panel>
  );
}
