import type { Finding, Regression } from "@/server/engine/verdict/judgement";
import { uniqueBy } from "@/server/platform/collections";
import { listRuns, runDetail, type RunSummary } from "@/server/runs/read-runs";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { Judged, TrendPoint, WatchFinding } from "./matrix";

const RUNS_LISTED = 300;
/** Of those on the present tree, and again of the others. */
const TRAILS_READ = 40;
const TREND_POINTS = 30;

export interface Present {
  standard: StandardRef;
  fingerprint: string;
  configDigest: string;
}

export interface History {
  /** By instance id. */
  current: Map<string, Judged>;
  earlier: Map<string, Judged>;
  trend: TrendPoint[];
  regressions: WatchFinding[];
}

function isSame(a: StandardRef | null | undefined, b: StandardRef): boolean {
  return a?.id === b.id && a.revision === b.revision;
}

function treeOf({ outcome, appliedAt }: RunSummary, present: Present): WatchFinding["tree"] {
  const judged = outcome?.judged;
  if (judged?.final === present.fingerprint)
    return judged.configDigest === present.configDigest ? "CURRENT" : "EARLIER";
  return appliedAt || judged?.base === judged?.final ? "EARLIER" : "NOT_APPLIED";
}

/** A trail that fails its check vouches for nothing. */
async function findingsOf(id: string): Promise<{ findings: Finding[]; regressions: Regression[] }> {
  const { chain, record } = await runDetail(id);
  return (chain.intact && chain.sealed && record.epochs.at(-1)) || { findings: [], regressions: [] };
}

function trendOf(runs: readonly RunSummary[], present: Present): TrendPoint[] {
  const points = runs.flatMap((run): TrendPoint[] => {
    const { id, createdAt, plan, outcome, verdict } = run;
    const isWhole = plan.kind === "verify" && plan.section === null;
    if (!isWhole || !verdict || !outcome?.tally || outcome.standard?.id !== present.standard.id) return [];
    return [{ runId: id, at: createdAt, verdict, tally: outcome.tally, current: treeOf(run, present) === "CURRENT" }];
  });
  return points.slice(0, TREND_POINTS).reverse();
}

/** What a project's runs say of one standard. A review judges a lane, and a gate goes by another commit's rules. */
export async function historyOf(projectId: string, present: Present): Promise<History> {
  const listed = (await listRuns({ projectId, limit: RUNS_LISTED })).runs;
  const runs = listed
    .filter(({ outcome }) => outcome?.judged)
    .filter(({ plan }) => plan.kind === "change" || plan.kind === "verify");
  const telling = runs
    .map((run) => ({ run, tree: treeOf(run, present) }))
    .filter(
      ({ run: { outcome }, tree }) =>
        outcome?.regressions || (tree !== "NOT_APPLIED" && isSame(outcome?.standard, present.standard)),
    );
  const latest = uniqueBy(telling, ({ run, tree }) => `${tree} ${run.order.request}`);
  const read = [true, false].flatMap((now) =>
    latest.filter(({ tree }) => (tree === "CURRENT") === now).slice(0, TRAILS_READ),
  );

  const [current, earlier] = [new Map<string, Judged>(), new Map<string, Judged>()];
  const watch: WatchFinding[] = [];
  for (const { run, tree } of read) {
    const { findings, regressions } = await findingsOf(run.id);
    const stamp = { runId: run.id, at: run.createdAt };
    const broken = regressions.filter(({ standard }) => isSame(standard, present.standard));
    watch.push(...broken.map((regression) => ({ ...regression, ...stamp, tree })));
    if (tree === "NOT_APPLIED") continue;
    const known = tree === "CURRENT" ? current : earlier;
    const violations = broken.map((each) => ({
      ...each,
      provision: each,
      status: "VIOLATED" as const,
      nextStep: null,
    }));
    for (const { provision, status, grounds, nextStep } of [...findings, ...violations]) {
      if (isSame(provision.standard, present.standard) && !known.has(provision.instanceId))
        known.set(provision.instanceId, { ...stamp, status, grounds, nextStep });
    }
  }
  const regressions = uniqueBy(watch, ({ instanceId }) => instanceId);
  return { current, earlier, trend: trendOf(runs, present), regressions };
}
