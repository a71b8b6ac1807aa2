import { entryOf, hashOf, type Link } from "./chain";
import { describeEvent } from "./describe";
import { isStep } from "./events";
import { missingRun } from "./missing-run";
import { readOutline } from "./outline";
import { filtersNothing, matcherOf, timelineOf, type Moment, type MomentFilter } from "./timeline";
import { pageOfLinks, streamLinks } from "./trail";
import type { TrailPage, TrailQuery } from "./trail-page";

function mayMatchSteps({ kind, topic, provision }: MomentFilter): boolean {
  return !provision && (topic ?? "model") === "model" && (!kind || isStep({ kind }));
}

/** A page of one run's events, from its start. Only a filter that a step could match reads them all, as a stream. */
export async function runTrail(runId: string, query: Omit<TrailQuery, "runId">): Promise<TrailPage> {
  const { cursor, from = 0, limit, before = Infinity, ...filter } = query;
  const { entries, chain: outlineChain } = await readOutline(runId);
  if (outlineChain.length === 0) throw await missingRun(runId);
  let chain = outlineChain;
  let last = Math.min(before - 1, chain.intact === false ? chain.faultAt - 1 : chain.length);
  // A verdict that was rewritten with its hash fails only at the next event, so no break leaves one standing.
  const verdict = entries.find(({ event }) => event.kind === "verdict.reached");
  if (verdict && last < chain.length) last = Math.min(last, verdict.seq - 1);
  const after = cursor ?? from;
  const outline = timelineOf(entries).filter(({ seq }) => seq <= last);
  const phases = outline.filter(({ event }) => event.kind === "stage.started");

  async function* momentsOf(links: AsyncIterable<Link> | Link[]): AsyncGenerator<Moment> {
    for await (const link of links) {
      if (link.seq > last) return;
      if (link.hash !== hashOf(link)) {
        last = link.seq - 1;
        chain = {
          intact: false,
          length: chain.length,
          faultAt: link.seq,
          fault: "its content does not match its hash",
        };
        return;
      }
      const entry = entryOf(link);
      const phase = phases.findLast(({ seq }) => seq <= link.seq)?.phase ?? null;
      yield { ...entry, ...describeEvent(entry.event), phase };
    }
  }

  const moments: Moment[] = [];
  if (filtersNothing(filter)) {
    const links = await pageOfLinks(runId, after, after + limit, limit);
    for await (const moment of momentsOf(links)) moments.push(moment);
    return { moments, matched: last, nextCursor: after + limit < last ? after + limit : null, chain };
  }

  const matches = matcherOf(filter);
  let [matched, ahead] = [0, 0];
  for await (const moment of mayMatchSteps(filter) ? momentsOf(streamLinks(runId)) : outline) {
    if (!matches(moment)) continue;
    matched++;
    if (moment.seq > after && ++ahead <= limit) moments.push(moment);
  }
  return { moments, matched, nextCursor: ahead > limit ? (moments.at(-1)?.seq ?? null) : null, chain };
}
