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

export function TrendPanel({ matrix: { trend } }: { matrix: Matrix }): ReactNode {
  const latest = trend.at(-1);
  const most = Math.max(1, ...trend.map(({ tally }) => tally.required));
  return (
    <Panel title="Trend" description="SHALL provisions in each full verification." padded>
      {latest ? (
        <>
          <ol className="flex h-16 gap-0.5 border-b">
            {trend.map((point) => {
              const { satisfied, violated, deviated = 0, required } = point.tally;
              const parts = [
                ["SATISFIED", satisfied],
                ["VIOLATED", violated],
                ["NOT_DEMONSTRATED", required - satisfied - violated - deviated],
                ["DEVIATED", deviated],
              ] as const;
              const words = `${new Date(point.at).toLocaleString()}: ${wordsOf(point)}`;
              return (
                <li key={point.runId} className="max-w-6 flex-1">
                  <Link
                    href={links.run(point.runId)}
                    aria-label={words}
                    title={words}
                    className={clsx("flex h-full flex-col-reverse hover:opacity-80", !point.current && "opacity-50")}
                  >
                    {parts.map(([standing, count]) => (
                      <span
                        key={standing}
                        className={STANDING_FILLS[standing]}
                        style={{ height: `${(100 * count) / most}%` }}
                      />
                    ))}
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
