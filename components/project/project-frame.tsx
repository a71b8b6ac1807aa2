"use client";

import { Play } from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { ErrorState } from "@/components/ui/states";
import { LinkTabs } from "@/components/ui/tabs";
import { useUrlState } from "@/components/ui/use-url-state";
import { useChosenStandard } from "./chosen-standard";
import { GateButton } from "./gate-button";
import { useProject, type OpenProject } from "./use-project";
import { VerifyButton } from "./verify-button";

/** The tab of each screen that has none of its own. */
const TAB_ABOVE: Record<string, string> = { provision: "matrix", counterexample: "matrix", "new-run": "runs" };
/** These show one standard at a time. */
const OF_A_STANDARD = ["matrix", "tests"];

function Actions({ project, tab }: { project: OpenProject; tab: string }): ReactNode {
  const standard = useChosenStandard(project);
  return (
    <>
      <VerifyButton project={project} standardId={OF_A_STANDARD.includes(tab) ? standard?.id : undefined} />
      <GateButton project={project} />
      <ButtonLink icon={Play} href={links.newRun(project.id)}>
        New run
      </ButtonLink>
    </>
  );
}

/** The header and the tabs of every screen of a project. A screen does not wait for them. */
export function ProjectFrame({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const { data: project, error, refetch } = useProject(id);
  const segment = useSelectedLayoutSegment() ?? "summary";
  const tab = TAB_ABOVE[segment] ?? segment;
  const standard = useUrlState("standard")[0] ?? undefined;
  if (!project && error) {
    return (
      <Page>
        <ErrorState error={error} onRetry={refetch} />
      </Page>
    );
  }
  const tabs = [
    { id: "summary", label: "Summary", href: links.project(id) },
    { id: "matrix", label: "Matrix", href: links.matrix(id, { standard }) },
    { id: "tests", label: "Tests", href: links.tests(id, { standard }) },
    { id: "board", label: "Board", href: links.board(id) },
    { id: "runs", label: "Runs", href: links.runsOf(id) },
    { id: "settings", label: "Settings", href: links.projectSettings(id) },
  ];
  return (
    <Page wide>
      <div className="flex flex-col gap-2">
        <PageHeader
          title={project?.name ?? <span className="text-muted">Project</span>}
          crumbs={[{ label: "Projects", href: links.projects }]}
          description={<span className="font-mono text-xs">{project?.path ?? "\u00A0"}</span>}
          actions={project?.fault === null && <Actions project={project} tab={tab} />}
        />
        <LinkTabs label="Project" tabs={tabs} value={tab} />
      </div>
      {children}
    </Page>
  );
}
