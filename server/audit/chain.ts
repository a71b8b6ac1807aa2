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

/** `expected` is the head recorded apart from the links, which shows a chain that has lost its end. */
export function checkChain(links: readonly Link[], expected?: { length: number; head: string }): ChainState {
  const broken = (faultAt: number, fault: string): ChainState => ({
    intact: false,
    length: links.length,
    faultAt,
    fault,
  });
  let head = GENESIS;
  for (const [index, link] of links.entries()) {
    const fault = faultOfLink(link, links[index - 1]);
    if (fault) return broken(index + 1, fault);
    head = link.hash;
  }
  if (expected && expected.length > links.length) return broken(links.length + 1, "it is missing");
  if (expected && expected.head !== head) return broken(links.length, "it is not the recorded end of the chain");
  return { intact: true, length: links.length, head, sealed: links.at(-1)?.kind === "run.closed" };
}
