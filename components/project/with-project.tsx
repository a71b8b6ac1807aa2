"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/states";
import { ProjectFault } from "./project-fault";
import { useProject, type OpenProject } from "./use-project";

/** For a screen that needs the project's settings. Until it has them, this shows why not. */
export function WithProject({
  id,
  children,
}: {
  id: string;
  children: (project: OpenProject) => ReactNode;
}): ReactNode {
  const query = useProject(id);
  return (
    <Loaded query={query} rows={8}>
      {(project) =>
        project.fault === null ? (
          children(project)
        ) : (
          <ProjectFault fault={project.fault} busy={query.isFetching} onRetry={query.refetch} />
        )
      }
    </Loaded>
  );
}
