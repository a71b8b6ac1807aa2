import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StandingBar, StandingLegend } from "@/components/matrix/standing-bar";
import { TrendBars } from "@/components/matrix/trend-panel";
import { Link } from "@/components/ui/link";
import type { StandardSummary } from "@/server/overview/summary";
import { plural } from "@/server/platform/words";

function headlineOf({ counts, cited }: StandardSummary, confirmed: boolean): string {
  const { total, SATISFIED, NOT_JUDGED, UNDECLARED, NOT_APPLICABLE, DEVIATED } = counts;
  const provisions = plural(total, "provision");
  const found =
    NOT_JUDGED + UNDECLARED + NOT_APPLICABLE + DEVIATED === total
      ? `${provisions}, none judged yet`
      : `${SATISFIED} of ${provisions} ${confirmed ? "satisfied" : "were satisfied"}`;
  return cited > 0 ? `${found} · ${cited} cited in the source` : found;
}

interface StandardStandingProps {
  projectId: string;
  standard: StandardSummary;
  /** Colour is only for what is known to hold now. */
  confirmed: boolean;
  /** Leaves out the legend and the trend. */
  brief: boolean;
}

export function StandardStanding({ projectId, standard, confirmed, brief }: StandardStandingProps): ReactNode {
  const { id, revision, counts, strengths, trend } = standard;
  const linkTo = (filter: object = {}): string => links.matrix(projectId, { standard: id, ...filter });
  return (
    <div className={clsx("flex items-start gap-4", !confirmed && "grayscale **:[[role=img]]:opacity-40")}>
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <p className="wrap-anywhere">
          <Link href={linkTo()} className="mr-1 font-medium hover:underline">
            {id} {revision}
          </Link>{" "}
          <span className="text-muted">{headlineOf(standard, confirmed)}</span>
        </p>
        <StandingBar counts={counts} strengths={strengths} className={brief ? "h-1.5" : "h-2.5"} />
        {!brief && <StandingLegend counts={counts} strengths={strengths} linkTo={linkTo} />}
      </div>
      {!brief && (
        <div className={clsx("w-14 shrink-0 text-xs text-muted sm:w-28", trend.length === 0 && "max-sm:hidden")}>
          {trend.length > 0 ? (
            <TrendBars points={trend} className="mb-2 h-8.5" />
          ) : (
            <div className="mb-2 h-8.5 border-b" />
          )}
          {trend.length > 0 ? plural(trend.length, "run") : "No trend yet"}
        </div>
      )}
    </div>
  );
}
