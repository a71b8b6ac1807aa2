import { userInfo } from "node:os";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { connection, database, type Transaction } from "@/server/platform/db/client";
import { LARGEST_INTEGER } from "@/server/platform/db/connection";
import { checkChain, entryOf, faultOfLink, GENESIS, linkEvents, type ChainState, type Entry, type Link } from "./chain";
import type { AuditEvent } from "./events";
import { closingMessage, signMessage } from "./proof/signature";
import { signingKey } from "./proof/signing-key";

const PAGE_OF_LINKS = 500;

/** The pipeline itself, as opposed to a person. */
export const PIPELINE_ACTOR = "onus";

export function localActor(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return `uid ${process.getuid?.()}`;
  }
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
  const links = linkEvents({ ...chain, length: chain.length - events.length }, events, {
    at: new Date().toISOString(),
    actor,
  });
  await (await connection()).insertEvents(transaction, links);
  await transaction.chain.update({ where: { id: chainId }, data: { head: links.at(-1)?.hash ?? chain.head } });
  const closing = links.find(({ kind }) => kind === "run.closed");
  if (closing)
    await transaction.seal.create({ data: { chainId, ...signMessage(closingMessage(closing.hash), signingKey()) } });
}

/** A chain's links in order, a page at a time, so that a long one is never held whole. */
export async function* streamLinks(
  chainId: string,
  upTo: number = LARGEST_INTEGER,
  // A row that was put before the first is a break too.
  after: number = -LARGEST_INTEGER - 1,
): AsyncGenerator<Link> {
  const db = await connection();
  for (;;) {
    const page = await db.pageOfEvents({ chainId, after, upTo, most: PAGE_OF_LINKS });
    yield* page;
    if (page.length < PAGE_OF_LINKS) return;
    after = page.at(-1)?.seq ?? after;
    // The database answers without leaving this thread, so a long chain would hold up every other request.
    await yieldToOthers();
  }
}

/** The end of a chain, as recorded apart from its links. */
export async function chainEnd(chainId: string): Promise<{ length: number; head: string }> {
  return (await (await database()).chain.findUnique({ where: { id: chainId } })) ?? { length: 0, head: GENESIS };
}

export async function chainLength(chainId: string): Promise<number> {
  return (await chainEnd(chainId)).length;
}

/** Checks every link of a chain, without holding them. */
export async function checkTrail(chainId: string): Promise<ChainState> {
  const { length, head } = await chainEnd(chainId);
  const broken = (faultAt: number, fault: string): ChainState => ({ intact: false, length, faultAt, fault });
  let last: Link | undefined;
  // A live run may have appended since its end was read.
  for await (const link of streamLinks(chainId, length)) {
    const fault = faultOfLink(link, last);
    if (fault) return broken((last?.seq ?? 0) + 1, fault);
    last = link;
  }
  if ((last?.seq ?? 0) < length) return broken((last?.seq ?? 0) + 1, "it is missing");
  if ((last?.hash ?? GENESIS) !== head) return broken(length, "it is not the recorded end of the chain");
  return { intact: true, length, head, sealed: last?.kind === "run.closed" };
}

export async function readTrail(chainId: string): Promise<{ entries: Entry[]; chain: ChainState }> {
  const chain = await chainEnd(chainId);
  const links: Link[] = [];
  // A live run may append between the two reads.
  for await (const link of streamLinks(chainId, chain.length)) links.push(link);
  const state = checkChain(links, chain);
  const sound = state.intact ? links : links.filter(({ seq }) => seq < state.faultAt);
  return { entries: sound.map(entryOf), chain: state };
}
