import type { ChainReading } from "./chain";
import type { Moment, MomentFilter } from "./timeline";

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
  /** On the first page of a filtered run, the notes, sign-offs and objections that match. They have a chain of their own. */
  remarks?: Moment[];
  /** On all pages together. Null where a filter across runs has several pages, since counting would read every event. */
  matched: number | null;
  nextCursor: number | null;
  /** The run's chain, or the installation's. */
  chain: ChainReading;
}
