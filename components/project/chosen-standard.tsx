"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import type { BoundStandard } from "@/server/projects/config/config";
import { standardName } from "@/server/standards/provision-ref";
import { UnreadStandard } from "./unread-standard";
import type { OpenProject } from "./use-project";

/** The one that the URL names, or else the first. The screen and its Verify button both go by this. */
export function useChosenStandard({ settings: { config } }: OpenProject): BoundStandard | undefined {
  const [asked] = useUrlState("standard");
  return config.standards.find(({ id }) => id.toLowerCase() === asked?.toLowerCase()) ?? config.standards[0];
}

/** Shows nothing where there is no choice. */
export function StandardChoice({ project }: { project: OpenProject }): ReactNode {
  const [chosen, { standards }] = [useChosenStandard(project), project.settings.config];
  if (!chosen || standards.length < 2) return null;
  return (
    <Segmented
      label="Standard"
      options={standards.map((each) => ({ value: each.id, label: standardName(each) }))}
      value={chosen.id}
      onChange={(standard) => setUrlParams({ standard, provision: null, section: null, subject: null, page: null })}
    />
  );
}

interface WithStandardProps {
  project: OpenProject;
  children: (standard: BoundStandard) => ReactNode;
}

/** For a screen of one standard. Until that can be read, this shows why not, or how far the reading is. */
export function WithStandard({ project, children }: WithStandardProps): ReactNode {
  const standard = useChosenStandard(project);
  if (!standard) {
    return (
      <Card>
        <EmptyState
          icon={BookOpen}
          title="No standard is bound"
          action={<ButtonLink href={links.projectSettings(project.id)}>Bind a standard</ButtonLink>}
        >
          Bind the standard that this code must meet. Its provisions can then be declared and bound to tests.
        </EmptyState>
      </Card>
    );
  }
  if (!project.settings.unavailable.some(({ id }) => id === standard.id)) return children(standard);
  return (
    <Card className="p-4">
      <UnreadStandard project={project} bound={standard} />
    </Card>
  );
}
