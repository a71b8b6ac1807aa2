import type { Entry } from "./chain";
import { describeEvent, type Description, type Topic } from "./describe";
import type { Stage } from "./events";

/** The stretch of a run that an event lies in. A stage that a repair repeats is a new phase. */
export interface Phase {
  /** The number of the event that opened it. */
  openedBy: number;
  stage: Stage;
  /** The epoch that it made or examined. */
  epoch: number | null;
}

export interface Moment extends Entry, Description {
  /** Null before the first stage, and outside a run. */
  phase: Phase | null;
  /** With a verdict, what the change made worse, and how much of that is no violation. */
  regressions?: number;
  lostEvidence?: number;
}

export function timelineOf(entries: readonly Entry[]): Moment[] {
  let phase: Phase | null = null;
  return entries.map((entry) => {
    const { event, seq } = entry;
    if (event.kind === "stage.started") phase = { openedBy: seq, stage: event.stage, epoch: null };
    // The phase's moments share one object, so its earlier ones learn the epoch too.
    if (phase && "epoch" in event) phase.epoch = event.epoch;
    return { ...entry, ...describeEvent(event), phase };
  });
}

export interface MomentFilter {
  topic?: Topic;
  stage?: Stage;
  kind?: string;
  epoch?: number;
  /** An instance id. */
  provision?: string;
  /** Each word must occur in the sentence, the actor, the hash or the event's data. */
  search?: string;
}

function epochOf({ event, phase }: Moment): number | null | undefined {
  return "epoch" in event ? event.epoch : phase?.epoch;
}

export function filtersNothing({ topic, stage, kind, epoch, provision, search }: MomentFilter): boolean {
  return [topic, stage, kind, epoch, provision, search].every((value) => value === undefined || value === "");
}

export function matcherOf(filter: MomentFilter): (moment: Moment) => boolean {
  const { topic, stage, kind, epoch, provision, search = "" } = filter;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = ({ sentence, actor, hash, event }: Moment): boolean => {
    const text = `${sentence} ${actor} ${hash} ${JSON.stringify(event)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return (moment) =>
    (!topic || moment.topic === topic) &&
    (!stage || moment.phase?.stage === stage) &&
    (!kind || moment.event.kind === kind) &&
    (epoch === undefined || epochOf(moment) === epoch) &&
    (!provision || moment.provisions.some(({ instanceId }) => instanceId === provision)) &&
    (words.length === 0 || hasWords(moment));
}
