import { BookOpen, GitCompareArrows, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StandingBar, StandingLegend } from "@/components/matrix/standing-bar";
import { TrendBars } from "@/components/matrix/trend-panel";
import { StatementButton } from "@/components/reports/statement-button";
import { ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { plural } from "@/server/platform/words";
import type { ProjectSummary } from "@/server/projects/matrix/project-summary";
import { standardName } from "@/server/standards/provision-ref";

const FORCES = ["SHALL", "SHOULD", "MAY"] as const;

interface StandingPanelProps {
  projectId: string;
  standing: ProjectSummary["standards"][number];
}

/** Each number opens the rows of the matrix that it counts. */
export function StandingPanel({
  projectId,
  standing: { standard, totals, strengths, trend },
}: StandingPanelProps): ReactNode {
  const rows = (filter: Record<string, string | undefined> = {}): string =>
    links.matrix(projectId, { standard: standard.id, ...filter });
  return (
    <Panel
      title={standardName(standard)}
      description={standard.title}
      actions={<StatementButton projectId={projectId} standardId={standard.id} size="sm" />}
    >
      <div className="flex flex-col gap-3 p-4">
        <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
          <p className="text-base font-semibold">
            {totals.ALL.SATISFIED} of {plural(totals.ALL.total, "provision")} satisfied
          </p>
          {trend.length > 0 && (
            <div role="group" aria-label="Trend" className="flex items-end gap-2 text-xs text-muted">
              Trend
              <TrendBars points={trend} className="h-8 w-48" />
            </div>
          )}
        </div>
        <StandingBar counts={totals.ALL} strengths={strengths.ALL} className="h-2.5" />
        <StandingLegend counts={totals.ALL} strengths={strengths.ALL} linkTo={rows} />
      </div>
      <ul className="flex flex-col gap-2 border-t px-4 py-3">
        {FORCES.filter((force) => totals[force].total > 0).map((force) => (
          <li key={force} className="grid grid-cols-[12.5rem_minmax(0,1fr)] items-center gap-3 text-xs leading-5">
            <Link href={rows({ force })} className="tabular-nums hover:underline">
              <span className="inline-block w-16 font-medium">{force}</span> {totals[force].SATISFIED} of{" "}
              {totals[force].total} satisfied
            </Link>
            <StandingBar counts={totals[force]} strengths={strengths[force]} className="h-1.5" />
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-1 border-t px-2 py-1.5">
        <ButtonLink variant="ghost" size="sm" icon={Table2} href={rows()}>
          Open the matrix
        </ButtonLink>
        <ButtonLink variant="ghost" size="sm" icon={BookOpen} href={links.standard(standard, { project: projectId })}>
          Read the text, with statuses
        </ButtonLink>
        <ButtonLink
          variant="ghost"
          size="sm"
          icon={GitCompareArrows}
          href={links.compareProject(projectId, standard.id)}
        >
          Compare
        </ButtonLink>
      </div>
    </Panel>
  );
}
