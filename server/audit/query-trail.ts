import { InputError } from "@/server/base/errors";
import { SITE_CHAIN, type ChainState } from "./chain";
import { filterMoments, timelineOf, type Moment, type MomentFilter } from "./timeline";
import { readTrail } from "./trail";

export interface TrailQuery extends MomentFilter {
  /** Left out, the installation's own trail. */
  runId?: string;
  /** The number of the last event of the page before. */
  cursor?: number | null;
  limit: number;
}

export interface TrailPage {
  moments: Moment[];
  /** On all pages together. */
  matched: number;
  nextCursor: number | null;
  chain: ChainState;
}

/** A run reads from its start, and the installation from its newest event. Every page checks the whole chain. */
export async function queryTrail({ runId, cursor, limit, ...filter }: TrailQuery): Promise<TrailPage> {
  const { entries, chain } = await readTrail(runId ?? SITE_CHAIN);
  if (runId !== undefined && chain.intact && chain.length === 0)
    throw new InputError(`There is no run ${runId}.`, "NOT_FOUND");
  const newestFirst = runId === undefined;
  const matches = filterMoments(timelineOf(entries), filter);
  if (newestFirst) matches.reverse();
  const rest = cursor ? matches.filter(({ seq }) => (newestFirst ? seq < cursor : seq > cursor)) : matches;
  const moments = rest.slice(0, limit);
  const nextCursor = rest.length > limit ? (moments.at(-1)?.seq ?? null) : null;
  return { moments, matched: matches.length, nextCursor, chain };
}
