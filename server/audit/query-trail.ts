import { countLostEvidence } from "@/server/engine/pass-or-fail";
import { database } from "@/server/platform/db/client";
import { soundEntries } from "./chain";
import { readRemarks } from "./remarks";
import { runTrail } from "./run-trail";
import { siteTrail } from "./site-trail";
import { filtersNothing, matcherOf } from "./timeline";
import type { TrailMoment, TrailPage, TrailQuery } from "./trail-page";

/** A verdict's regressions are events of their own, which a page or a filter may leave out. */
async function withRegressions(moment: TrailMoment): Promise<TrailMoment> {
  const { chainId, event: verdict } = moment;
  if (verdict.kind !== "verdict.reached") return moment;
  const links = await (await database()).event.findMany({ where: { chainId, kind: "regression.found" } });
  const found = soundEntries(links).flatMap(({ event }) =>
    event.kind === "regression.found" && event.epoch === verdict.epoch ? event.regression : [],
  );
  return { ...moment, regressions: found.length, lostEvidence: countLostEvidence(found) };
}

/** A run reads from its start, and the installation from its newest event. */
export async function queryTrail({ runId, ...query }: TrailQuery): Promise<TrailPage> {
  const page = await (runId === undefined ? siteTrail(query) : runTrail(runId, query));
  const moments = await Promise.all(page.moments.map(withRegressions));
  if (runId === undefined || query.cursor || filtersNothing(query)) return { ...page, moments };
  return { ...page, moments, remarks: (await readRemarks(runId)).moments.filter(matcherOf(query)) };
}
