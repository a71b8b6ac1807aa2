"use client";

import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import type { Project } from "@/server/projects/project";

interface ProjectListProps {
  projects: Project[];
  first: number;
  /** More about a project, where there is room. */
  detail?: (project: Project) => ReactNode;
}

export function ProjectList({ projects, first, detail }: ProjectListProps): ReactNode {
  return (
    <LongList items={projects} first={first} empty="No projects are listed.">
      {(project) => (
        <li key={project.id} className="relative flex items-center gap-3 px-4 py-2.5 last:rounded-b-lg hover:bg-canvas">
          <FolderGit2 aria-hidden size={16} className="mt-0.5 shrink-0 self-start text-muted" />
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1.5">
            <div className="min-w-0 flex-1 basis-56">
              <div className="flex items-center gap-2">
                <Link href={links.project(project.id)} className="truncate font-medium after:absolute after:inset-0">
                  {project.name}
                </Link>
                {project.example && <Badge>Example</Badge>}
              </div>
              <p className="mt-0.5 truncate font-mono text-xs text-muted">{project.path}</p>
            </div>
            {detail?.(project)}
          </div>
          <ButtonLink
            size="sm"
            href={links.newRun(project.id)}
            aria-label={`New run in ${project.name}`}
            className="relative"
          >
            New run
          </ButtonLink>
        </li>
      )}
    </LongList>
  );
}
