import clsx from "clsx";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { RelativeTime } from "@/components/ui/time";
import type { Matrix, TrendPoint } from "@/server/projects/matrix/matrix";
import { STANDING_FILLS } from "./terms";

function wordsOf({ tally }: TrendPoint): string {
  const deviated = tally.deviated ? `, ${tally.deviated} deviated` : "";
  return `${tally.satisfied} satisfied${deviated} and ${tally.violated} violated, of ${tally.required} judged`;
}

function Column({ point, points }: { point: TrendPoint; points: readonly TrendPoint[] }): ReactNode {
  const most = Math.max(1, ...points.map(({ tally }) => tally.required));
  const { tally } = point;
  const parts = [
    ["SATISFIED", tally.satisfied],
    ["VIOLATED", tally.violated],
    ["EVIDENCE_CONFLICT", tally.conflicts],
    ["AMBIGUOUS", tally.ambiguous],
    ["NOT_DEMONSTRATED", tally.notDemonstrated],
    ["DEVIATED", tally.deviated ?? 0],
    ["UNDECLARED", tally.unresolved],
  ] as const;
  return (
    <span className={clsx("flex h-full flex-col-reverse", !point.current && "opacity-50")}>
      {parts.map(([standing, count]) => (
        <span
          key={standing}
          className={clsx(STANDING_FILLS[standing], count > 0 && "min-h-0.5")}
          style={{ height: `${(100 * count) / most}%` }}
        />
      ))}
    </span>
  );
}

/** One picture, for where a bar is too small to be a link. */
export function TrendBars({ points, className }: { points: readonly TrendPoint[]; className: string }): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const words = `Trend of SHALL provisions: ${first === last ? "" : `first ${wordsOf(first)}; last `}${wordsOf(last)}`;
  return (
    <span role="img" aria-label={words} title={words} className={clsx("flex gap-0.5 border-b", className)}>
      {points.map((point) => (
        <span key={point.runId} className="max-w-2 flex-1">
          <Column point={point} points={points} />
        </span>
      ))}
    </span>
  );
}

export function TrendPanel({ matrix: { trend } }: { matrix: Matrix }): ReactNode {
  const latest = trend.at(-1);
  return (
    <Panel title="Trend" description="SHALL provisions in each full verification." padded>
      {latest ? (
        <>
          <ol className="flex h-16 gap-0.5 border-b">
            {trend.map((point) => {
              const words = `${new Date(point.at).toLocaleString()}: ${wordsOf(point)}`;
              return (
                <li key={point.runId} className="max-w-6 flex-1">
                  <Link
                    href={links.run(point.runId)}
                    aria-label={words}
                    title={words}
                    className="block h-full hover:opacity-80"
                  >
                    <Column point={point} points={trend} />
                  </Link>
                </li>
              );
            })}
          </ol>
          <p className="mt-2 text-xs text-muted">
            Last, <RelativeTime at={latest.at} />: {wordsOf(latest)}.{!latest.current && " It is stale."}
          </p>
        </>
      ) : (
        <p className="text-muted">Verify the project to start one.</p>
      )}
    </Panel>
  );
}
