import { InputError } from "@/server/base/errors";
import { database } from "@/server/db/client";
import { entryOf, hashOf, SITE_CHAIN, type ChainState, type Entry } from "./chain";
import type { RunEvent } from "./events";
import { filterMoments, timelineOf, type Moment, type MomentFilter } from "./timeline";
import { readTrail } from "./trail";

/** What the trail across runs shows of each run. */
const MILESTONES: RunEvent["kind"][] = ["run.queued", "regression.found", "verdict.reached", "run.closed"];

export interface TrailQuery extends MomentFilter {
  /** Left out, the installation's own events with the milestones of every run. */
  runId?: string;
  /** The place of the last event of the page before, counted from the oldest so that new events do not move it. */
  cursor?: number | null;
  limit: number;
}

export interface TrailMoment extends Moment {
  /** In the trail across runs, the run that the event concerns. */
  run?: { id: string; title: string; chain: ChainState };
}

export interface TrailPage {
  moments: TrailMoment[];
  /** On all pages together. */
  matched: number;
  nextCursor: number | null;
  /** The run's chain, or the installation's. */
  chain: ChainState;
}

/** `moments` is in the order of time. */
function pageOf(
  moments: Moment[],
  { cursor, limit, ...filter }: TrailQuery,
  newestFirst: boolean,
): Omit<TrailPage, "chain"> {
  const matches = new Set(filterMoments(moments, filter));
  const placed = moments
    .map((moment, index) => ({ moment, place: index + 1 }))
    .filter(({ moment }) => matches.has(moment));
  if (newestFirst) placed.reverse();
  const rest = cursor ? placed.filter(({ place }) => (newestFirst ? place < cursor : place > cursor)) : placed;
  return {
    moments: rest.slice(0, limit).map(({ moment }) => moment),
    matched: matches.size,
    nextCursor: rest.length > limit ? (rest[limit - 1]?.place ?? null) : null,
  };
}

async function readMilestones(): Promise<Entry[]> {
  const links = await (
    await database()
  ).event.findMany({ where: { kind: { in: MILESTONES } }, orderBy: [{ chainId: "asc" }, { seq: "asc" }] });
  // An altered event is not shown. The run's other events carry its broken chain.
  return links.filter((link) => link.hash === hashOf(link)).map(entryOf);
}

function runIdOf({ chainId, event }: Moment): string | null {
  if (chainId !== SITE_CHAIN) return chainId;
  return "runId" in event ? event.runId : null;
}

async function runOf(id: string): Promise<TrailMoment["run"]> {
  const { entries, chain } = await readTrail(id);
  const first = entries[0]?.event;
  return {
    id,
    title: first?.kind === "run.queued" ? `${first.project.name}: ${first.order.request}` : `Run ${id}`,
    chain,
  };
}

async function acrossRuns(query: TrailQuery): Promise<TrailPage> {
  const [site, milestones] = await Promise.all([readTrail(SITE_CHAIN), readMilestones()]);
  // The sort is stable, so events of one instant keep their chain's order.
  const entries = [...site.entries, ...milestones].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const page = pageOf(timelineOf(entries), query, true);
  const runs = new Map<string | null, TrailMoment["run"]>();
  for (const id of new Set(page.moments.map(runIdOf))) if (id !== null) runs.set(id, await runOf(id));
  return {
    ...page,
    moments: page.moments.map((moment) => ({ ...moment, run: runs.get(runIdOf(moment)) })),
    chain: site.chain,
  };
}

/** A run reads from its start, and the installation from its newest event. A page checks, whole, each chain that it draws on. */
export async function queryTrail(query: TrailQuery): Promise<TrailPage> {
  if (query.runId === undefined) return acrossRuns(query);
  const { entries, chain } = await readTrail(query.runId);
  if (chain.intact && chain.length === 0) throw new InputError(`There is no run ${query.runId}.`, "NOT_FOUND");
  return { ...pageOf(timelineOf(entries), query, false), chain };
}
