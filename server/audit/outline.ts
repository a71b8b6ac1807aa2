import { connection } from "@/server/platform/db/client";
import {
  checkEnd,
  entryOf,
  faultOfLink,
  hashOf,
  soundEntries,
  type ChainEnd,
  type ChainReading,
  type Entry,
  type Link,
} from "./chain";
import { isStep, runEventSchema, STEP_KINDS, type Step } from "./events";
import { chainEnd } from "./trail";

const OUTLINE_KINDS = runEventSchema.options.map(({ shape }) => shape.kind.value).filter((kind) => !isStep({ kind }));
const MOST_STEPS = 1000;

export interface Outline {
  entries: Entry[];
  chain: ChainReading;
  /** How many events were not read. */
  leftOut: number;
}

/** The last `most` links of these kinds, in order. */
async function linksOfKinds(chainId: string, kinds: readonly string[], upTo: number, most?: number): Promise<Link[]> {
  return (await (await connection()).eventsOfKinds({ chainId, kinds, upTo, most })).reverse();
}

/** Checks each link's hash, and its tie to the one before wherever only steps could lie between them. */
function checkOutline(links: readonly Link[], end: ChainEnd): ChainReading {
  const { length } = end;
  const broken = (faultAt: number, fault: string): ChainReading => ({ intact: false, length, faultAt, fault });
  // No step comes before the first event or after the verdict.
  let mayBeSteps = false;
  let concluded = false;
  for (const [index, link] of links.entries()) {
    const before = links[index - 1];
    const next = (before?.seq ?? 0) + 1;
    if (link.seq > next && mayBeSteps) {
      if (link.hash !== hashOf(link)) return broken(link.seq, "its content does not match its hash");
    } else {
      const fault = faultOfLink(link, before);
      if (fault) return broken(next, fault);
    }
    concluded ||= link.kind === "verdict.reached" || link.kind === "gate.decided" || link.kind === "run.closed";
    mayBeSteps = !concluded;
  }
  const last = links.at(-1);
  // The events after the last of these may all be steps.
  const state = mayBeSteps && last?.seq !== length ? null : checkEnd(last, end);
  return state && (!state.intact || links.length === length) ? state : { intact: null, length };
}

/** A run's events without its steps, at a cost that does not grow with them. The chain is intact only if none was left out. */
export async function readOutline(runId: string): Promise<Outline> {
  const end = await chainEnd(runId);
  const links = await linksOfKinds(runId, OUTLINE_KINDS, end.length);
  const chain = checkOutline(links, end);
  const sound = chain.intact === false ? links.filter(({ seq }) => seq < chain.faultAt) : links;
  return { entries: sound.map(entryOf), chain, leftOut: end.length - links.length };
}

/** The state of each run's outline. No event is parsed, and one run is held at a time. */
export async function checkOutlines(runIds: readonly string[]): Promise<Map<string, ChainReading>> {
  const ends = await (await connection()).client.chain.findMany({ where: { id: { in: [...runIds] } } });
  const readings = new Map<string, ChainReading>();
  for (const end of ends)
    readings.set(end.id, checkOutline(await linksOfKinds(end.id, OUTLINE_KINDS, end.length), end));
  return readings;
}

/** The newest steps before the event `before`. One that fails its hash is left out. */
export async function readSteps(runId: string, before: number = Number.MAX_SAFE_INTEGER): Promise<Step[]> {
  const links = await linksOfKinds(runId, STEP_KINDS, before - 1, MOST_STEPS);
  return soundEntries(links)
    .map(({ event }) => event)
    .filter(isStep);
}
