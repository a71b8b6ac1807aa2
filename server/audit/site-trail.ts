import { setImmediate as yieldToOthers } from "node:timers/promises";
import { database } from "@/server/platform/db/client";
import { remarkChainOf, SITE_CHAIN, soundEntries, type ChainReading, type Link } from "./chain";
import { countMilestones, readMilestones } from "./milestones";
import { checkOutlines } from "./outline";
import { filtersNothing, matcherOf, timelineOf, type Moment } from "./timeline";
import { checkTrail } from "./trail";
import type { TrailMoment, TrailPage, TrailQuery } from "./trail-page";

const SCANNED_AT_ONCE = 1000;

type Page = Omit<TrailPage, "chain">;

/** An altered event is not shown. Its run's other events carry the broken chain. */
function momentsOf(links: readonly Link[]): Moment[] {
  return timelineOf(soundEntries(links));
}

async function wholePage(total: number, { cursor, limit }: TrailQuery): Promise<Page> {
  const newest = cursor ? Math.min(cursor - 1, total) : total;
  const moments = momentsOf(await readMilestones(total - newest, limit));
  return { moments, matched: total, nextCursor: newest > limit ? newest - limit + 1 : null };
}

/** A filter goes by sentences, which are not stored, so it reads events until its page is full. */
async function filteredPage(total: number, { cursor, limit, ...filter }: TrailQuery): Promise<Page> {
  const matches = matcherOf(filter);
  const found: { moment: Moment; place: number }[] = [];
  let skip = cursor ? Math.max(0, total - cursor + 1) : 0;
  for (let take = 4 * limit; skip < total && found.length <= limit; take = SCANNED_AT_ONCE) {
    for (const [index, link] of (await readMilestones(skip, take)).entries()) {
      const [moment] = momentsOf([link]);
      if (moment && matches(moment) && found.push({ moment, place: total - skip - index }) > limit) break;
    }
    skip += take;
    await yieldToOthers();
  }
  const [shown, hasMore] = [found.slice(0, limit), found.length > limit];
  return {
    moments: shown.map(({ moment }) => moment),
    matched: hasMore || cursor ? null : shown.length,
    nextCursor: hasMore ? (shown.at(-1)?.place ?? null) : null,
  };
}

function isOfRun(chainId: string): boolean {
  return chainId !== SITE_CHAIN && !chainId.startsWith(remarkChainOf(""));
}

function runIdOf({ chainId, event }: Moment): string | null {
  if (isOfRun(chainId)) return chainId;
  return "runId" in event ? event.runId : null;
}

async function runsOf(moments: readonly Moment[]): Promise<Map<string | null, TrailMoment["run"]>> {
  const ids = [...new Set(moments.flatMap((moment) => runIdOf(moment) ?? []))];
  const firsts = momentsOf(await (await database()).event.findMany({ where: { chainId: { in: ids }, seq: 1 } }));
  const titleOf = (id: string): string => {
    const first = firsts.find(({ chainId }) => chainId === id)?.event;
    return first?.kind === "run.queued" ? `${first.project.name}: ${first.order.request}` : `Run ${id}`;
  };
  return new Map([...(await checkOutlines(ids))].map(([id, chain]) => [id, { id, title: titleOf(id), chain }]));
}

/** The installation's own events with the milestones and reviews of every run, newest first. */
export async function siteTrail(query: TrailQuery): Promise<TrailPage> {
  const page = await (filtersNothing(query) ? wholePage : filteredPage)(await countMilestones(), query);
  const [runs, chain] = [await runsOf(page.moments), await checkTrail(SITE_CHAIN)];
  const others = new Map<string, ChainReading>([[SITE_CHAIN, chain]]);
  for (const { chainId } of page.moments)
    if (!isOfRun(chainId) && !others.has(chainId)) others.set(chainId, await checkTrail(chainId));
  // A verdict that was rewritten with its hash fails only at the next event, so no break leaves one standing.
  const isSound = ({ chainId, seq, event }: Moment): boolean => {
    if (isOfRun(chainId)) return event.kind !== "verdict.reached" || runs.get(chainId)?.chain.intact !== false;
    const reading = others.get(chainId);
    return reading?.intact !== false || seq < reading.faultAt;
  };
  const moments = page.moments.filter(isSound).map((moment) => ({ ...moment, run: runs.get(runIdOf(moment)) }));
  return { ...page, moments, chain };
}
