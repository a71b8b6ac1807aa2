import { userInfo } from "node:os";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { connection, database, type Transaction } from "@/server/platform/db/client";
import { LARGEST_INTEGER } from "@/server/platform/db/connection";
import { orElse } from "@/server/platform/errors";
import { shareStrings } from "@/server/platform/heap";
import {
  checkChain,
  entryOf,
  GENESIS,
  linkEvents,
  SITE_CHAIN,
  type ChainEnd,
  type ChainState,
  type Entry,
  type Link,
} from "./chain";
import type { AuditEvent, SiteEvent } from "./events";
import { outdateSummariesFor } from "./outdate-summaries";
import { closingMessage, signMessage } from "./proof/signature";
import { signingKey } from "./proof/signing-key";

const PAGE_OF_LINKS = 500;

/** The pipeline itself, as opposed to a person. */
export const PIPELINE_ACTOR = "onus";

export function localActor(): string {
  // A container's user may have no name.
  return orElse(() => userInfo().username, `uid ${process.getuid?.()}`);
}

/** Call it in the transaction that makes the change which the events describe. */
export async function appendEvents(
  transaction: Transaction,
  chainId: string,
  actor: string,
  events: readonly AuditEvent[],
): Promise<void> {
  // The write comes first, so that the head is read under the lock.
  const chain = await transaction.chain.upsert({
    where: { id: chainId },
    create: { id: chainId, length: events.length, head: GENESIS },
    update: { length: { increment: events.length } },
  });
  const stamp = { at: new Date().toISOString(), actor };
  let { head } = chain;
  // A page at a time, since each event is copied several times on its way into the database.
  for (let start = 0; start < events.length; start += PAGE_OF_LINKS) {
    const end = { id: chainId, length: chain.length - events.length + start, head };
    const links = linkEvents(end, events.slice(start, start + PAGE_OF_LINKS), stamp);
    await (await connection()).insertEvents(transaction, links);
    head = links.at(-1)?.hash ?? head;
    const closing = links.find(({ kind }) => kind === "run.closed");
    if (closing)
      await transaction.seal.create({ data: { chainId, ...signMessage(closingMessage(closing.hash), signingKey()) } });
  }
  await transaction.chain.update({ where: { id: chainId }, data: { head } });
}

/** `appendEvents` for the installation's own chain. */
export async function appendToSite(transaction: Transaction, actor: string, ...events: SiteEvent[]): Promise<void> {
  await appendEvents(transaction, SITE_CHAIN, actor, events);
  for (const event of events) await outdateSummariesFor(transaction, event);
}

export async function pageOfLinks(chainId: string, after: number, upTo: number, take: number): Promise<Link[]> {
  const where = { chainId, seq: { gt: after, lte: upTo } };
  return (await database()).event.findMany({ where, orderBy: { seq: "asc" }, take });
}

/** A chain's links in order, a page at a time, so that a long one is never held whole. */
export async function* streamLinks(
  chainId: string,
  upTo: number = LARGEST_INTEGER,
  // A row that was put before the first is a break too.
  after: number = -LARGEST_INTEGER - 1,
): AsyncGenerator<Link> {
  for (;;) {
    const page = await pageOfLinks(chainId, after, upTo, PAGE_OF_LINKS);
    yield* page;
    if (page.length < PAGE_OF_LINKS) return;
    after = page.at(-1)?.seq ?? after;
    // The database answers without leaving this thread, so a long chain would hold up every other request.
    await yieldToOthers();
  }
}

export async function chainEnd(chainId: string): Promise<ChainEnd> {
  return (await (await database()).chain.findUnique({ where: { id: chainId } })) ?? { length: 0, head: GENESIS };
}

/** Checks every link of a chain, without holding them. */
export async function checkTrail(chainId: string, onLink?: (link: Link) => void): Promise<ChainState> {
  const end = await chainEnd(chainId);
  // A live run may have appended since its end was read.
  return checkChain(streamLinks(chainId, end.length), end, onLink);
}

export async function readTrail(chainId: string): Promise<{ entries: Entry[]; chain: ChainState }> {
  const entries: Entry[] = [];
  const strings = new Map<string, string>();
  const keep = (link: Link): void => {
    const entry = entryOf(link);
    shareStrings(entry, strings);
    entries.push(entry);
  };
  // Each link is parsed as it comes, so that its text is not held too. The last waits for the check of the chain's end.
  let last: Link | undefined;
  const chain = await checkTrail(chainId, (link) => {
    if (last) keep(last);
    last = link;
  });
  if (last && (chain.intact || last.seq < chain.faultAt)) keep(last);
  return { entries, chain };
}
