import { database } from "@/server/db/client";
import { entryOf, hashOf, reviewChainOf, SITE_CHAIN, type ChainReading, type Entry } from "./chain";
import type { RunEvent } from "./events";
import { readOutline } from "./outline";
import { runTrail } from "./run-trail";
import { matcherOf, timelineOf, type Moment, type MomentFilter } from "./timeline";
import { readTrail } from "./trail";

/** What the trail across runs shows of each run. */
const MILESTONES: RunEvent["kind"][] = ["run.queued", "regression.found", "verdict.reached", "run.closed"];

export interface TrailQuery extends MomentFilter {
  /** Left out, the installation's own events with the milestones and reviews of every run. */
  runId?: string;
  /** The place of the last event of the page before, counted from the oldest so that new events do not move it. */
  cursor?: number | null;
  limit: number;
  /** In a run, how many events the first page skips. */
  from?: number;
  /** In a run, the first event that is not to be shown. */
  before?: number;
}

export interface TrailMoment extends Moment {
  /** In the trail across runs, the run that the event concerns. */
  run?: { id: string; title: string; chain: ChainReading };
}

export interface TrailPage {
  moments: TrailMoment[];
  /** On all pages together. */
  matched: number;
  nextCursor: number | null;
  /** The run's chain, or the installation's. */
  chain: ChainReading;
}

/** `moments` is in the order of time, and the page is newest first. */
function pageOf(moments: Moment[], { cursor, limit, ...filter }: TrailQuery): Omit<TrailPage, "chain"> {
  const matches = matcherOf(filter);
  const placed = moments
    .map((moment, index) => ({ moment, place: index + 1 }))
    .filter(({ moment }) => matches(moment))
    .reverse();
  const rest = cursor ? placed.filter(({ place }) => place < cursor) : placed;
  return {
    moments: rest.slice(0, limit).map(({ moment }) => moment),
    matched: placed.length,
    nextCursor: rest.length > limit ? (rest[limit - 1]?.place ?? null) : null,
  };
}

async function readMilestones(): Promise<Entry[]> {
  const links = await (
    await database()
  ).event.findMany({ where: { kind: { in: MILESTONES } }, orderBy: [{ chainId: "asc" }, { seq: "asc" }] });
  // A verdict counts only if its report follows from it, which one rewritten with its hash does not.
  const reports = await (
    await database()
  ).event.findMany({ where: { kind: "report.written" }, select: { previous: true } });
  const followed = new Set(reports.map(({ previous }) => previous));
  // An altered event is not shown. The run's other events carry its broken chain.
  return links
    .filter((link) => link.hash === hashOf(link) && (link.kind !== "verdict.reached" || followed.has(link.hash)))
    .map(entryOf);
}

async function readReviews(): Promise<Entry[]> {
  const chains = await (await database()).chain.findMany({ where: { id: { startsWith: reviewChainOf("") } } });
  const trails = await Promise.all(chains.map(({ id }) => readTrail(id)));
  return trails.flatMap(({ entries }) => entries);
}

function runIdOf({ chainId, event }: Moment): string | null {
  if (chainId === SITE_CHAIN || chainId.startsWith(reviewChainOf(""))) return "runId" in event ? event.runId : null;
  return chainId;
}

async function runOf(id: string): Promise<TrailMoment["run"]> {
  const { entries, chain } = await readOutline(id);
  const first = entries[0]?.event;
  return {
    id,
    title: first?.kind === "run.queued" ? `${first.project.name}: ${first.order.request}` : `Run ${id}`,
    chain,
  };
}

async function acrossRuns(query: TrailQuery): Promise<TrailPage> {
  const [site, milestones, reviews] = await Promise.all([readTrail(SITE_CHAIN), readMilestones(), readReviews()]);
  // The sort is stable, so events of one instant keep their chain's order.
  const entries = [...site.entries, ...milestones, ...reviews].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const page = pageOf(timelineOf(entries), query);
  const runs = new Map<string | null, TrailMoment["run"]>();
  for (const id of new Set(page.moments.map(runIdOf))) if (id !== null) runs.set(id, await runOf(id));
  return {
    ...page,
    moments: page.moments.map((moment) => ({ ...moment, run: runs.get(runIdOf(moment)) })),
    chain: site.chain,
  };
}

/** A run reads from its start, and the installation from its newest event. */
export function queryTrail({ runId, ...query }: TrailQuery): Promise<TrailPage> {
  return runId === undefined ? acrossRuns(query) : runTrail(runId, query);
}
