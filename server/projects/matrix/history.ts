import { uniqueBy } from "@/server/platform/collections";
import { isApplied } from "@/server/runs/is-applied";
import { runOutline } from "@/server/runs/read-runs";
import type { Standing, WeighedEntry } from "@/server/runs/standing/standing";
import type { Judged, TrendPoint, WatchFinding } from "./matrix";

// A stored standing, in the shapes that the matrix shows.

/** By instance id. */
export type Findings = Record<"current" | "earlier", Map<string, Judged>>;

function currentIn({ latest }: Standing): WeighedEntry[] {
  return latest.filter(({ freshness }) => freshness.state === "CURRENT");
}

export function findingsIn(standing: Standing): Findings {
  const byProvision = (entries: WeighedEntry[]): Map<string, Judged> =>
    new Map(
      entries.flatMap(({ runId, at, findings }) =>
        findings.map(({ instanceId, status, strength = null, grounds, counterexamples = [], nextStep }) => [
          instanceId,
          { runId, at, status, strength, grounds, counterexamples, nextStep },
        ]),
      ),
    );
  return { current: byProvision(currentIn(standing)), earlier: byProvision(standing.earlier) };
}

/** Oldest first. */
export function trendOf(entries: readonly WeighedEntry[]): TrendPoint[] {
  return entries
    .flatMap(({ runId, at, verdict, tally, freshness }) =>
      tally ? { runId, at, verdict, tally, current: freshness.state === "CURRENT" } : [],
    )
    .sort((a, b) => a.at.localeCompare(b.at));
}

async function treeOf({ runId, judged, freshness }: WeighedEntry): Promise<WatchFinding["tree"]> {
  if (freshness.state !== "STALE") return freshness.state;
  return judged.before === judged.final || (await isApplied(await runOutline(runId))) ? "EARLIER" : "NOT_APPLIED";
}

/** Those in the checkout come first. One that a later run found mended is left out. */
export async function regressionsIn(standing: Standing, known: Findings): Promise<WatchFinding[]> {
  const watch: WatchFinding[] = [];
  for (const entry of [...currentIn(standing), ...standing.regressions]) {
    const { runId, at } = entry;
    const open = entry.findings.filter(({ instanceId, isRegression }) => {
      const last = known.current.get(instanceId) ?? known.earlier.get(instanceId);
      return isRegression && !(last?.status === "SATISFIED" && last.at > at);
    });
    if (open.length === 0) continue;
    const tree = await treeOf(entry);
    for (const { instanceId, label, grounds } of open) watch.push({ instanceId, label, grounds, runId, at, tree });
  }
  return uniqueBy(watch, ({ instanceId }) => instanceId);
}
