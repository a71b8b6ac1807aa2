import { runTrail } from "./run-trail";
import { siteTrail } from "./site-trail";
import type { TrailPage, TrailQuery } from "./trail-page";

/** A run reads from its start, and the installation from its newest event. */
export function queryTrail({ runId, ...query }: TrailQuery): Promise<TrailPage> {
  return runId === undefined ? siteTrail(query) : runTrail(runId, query);
}
