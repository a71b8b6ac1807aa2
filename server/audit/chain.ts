import { stringify } from "safe-stable-stringify";
import { sha256 } from "@/server/platform/digest";
import { secretRedactor } from "@/server/platform/secrets";
import { auditEventSchema, type AuditEvent } from "./events";

export const GENESIS = "0".repeat(64);
export const SITE_CHAIN = "site";

/** Reviewers write in a chain of their own, since a run's is sealed. */
export function remarkChainOf(runId: string): string {
  return `review:${runId}`;
}

/** An event as it is stored and hashed. `data` is JSON with sorted keys. */
export interface Link {
  chainId: string;
  seq: number;
  kind: string;
  at: string;
  actor: string;
  previous: string;
  hash: string;
  data: string;
}

export interface Entry extends Omit<Link, "kind" | "data"> {
  event: AuditEvent;
}

export function hashOf({ chainId, seq, kind, at, actor, previous, data }: Omit<Link, "hash">): string {
  return sha256(JSON.stringify([chainId, seq, kind, at, actor, previous, data]));
}

/** Joins events onto the end of a chain that has `length` links and ends in `head`. */
export function linkEvents(
  chain: { id: string; length: number; head: string },
  events: readonly AuditEvent[],
  { at, actor }: { at: string; actor: string },
): Link[] {
  const redact = secretRedactor();
  const redactText = (_: string, value: unknown): unknown => (typeof value === "string" ? redact(value) : value);
  let previous = chain.head;
  return events.map((event, index) => {
    const { kind, ...fields } = auditEventSchema.parse(event);
    const data = stringify(fields, redactText) ?? "{}";
    const link = { chainId: chain.id, seq: chain.length + index + 1, kind, at, actor, previous, data, hash: "" };
    previous = link.hash = hashOf(link);
    return link;
  });
}

export function entryOf({ chainId, seq, kind, at, actor, previous, hash, data }: Link): Entry {
  const fields: unknown = JSON.parse(data);
  return { chainId, seq, at, actor, previous, hash, event: auditEventSchema.parse(Object.assign({ kind }, fields)) };
}

/** Leaves out each link that fails its hash. */
export function soundEntries(links: readonly Link[]): Entry[] {
  return links.filter((link) => link.hash === hashOf(link)).map(entryOf);
}

export type ChainState =
  | { intact: true; length: number; head: string; sealed: boolean }
  | { intact: false; length: number; faultAt: number; fault: string };

/** `intact` is null while some of the chain has not been checked. */
export type ChainReading = ChainState | { intact: null; length: number; faultAt?: undefined };

/** What is wrong with a link in the place after `before`, if anything. */
export function faultOfLink(link: Link, before: Link | undefined): string | null {
  if (link.seq !== (before?.seq ?? 0) + 1) return "it is missing";
  if (link.previous !== (before?.hash ?? GENESIS)) return "it does not follow the event before it";
  if (link.hash !== hashOf(link)) return "its content does not match its hash";
  return before?.kind === "run.closed" ? "it comes after the closing event" : null;
}

/** The end of a chain, as recorded apart from its links. It shows a chain that has lost its last ones. */
export interface ChainEnd {
  length: number;
  head: string;
}

/** Of a chain whose links are sound as far as `last`. */
export function checkEnd(last: Link | undefined, { length, head }: ChainEnd): ChainState {
  const next = (last?.seq ?? 0) + 1;
  if (next <= length) return { intact: false, length, faultAt: next, fault: "it is missing" };
  if ((last?.hash ?? GENESIS) === head) return { intact: true, length, head, sealed: last?.kind === "run.closed" };
  return { intact: false, length, faultAt: length, fault: "it is not the recorded end of the chain" };
}

/** It holds no link but the last. `onLink` is given each that is sound. */
export async function checkChain(
  links: AsyncIterable<Link> | Iterable<Link>,
  end: ChainEnd,
  onLink?: (link: Link) => void,
): Promise<ChainState> {
  let last: Link | undefined;
  for await (const link of links) {
    const fault = faultOfLink(link, last);
    if (fault) return { intact: false, length: end.length, faultAt: (last?.seq ?? 0) + 1, fault };
    onLink?.(link);
    last = link;
  }
  return checkEnd(last, end);
}
