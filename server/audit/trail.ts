import { userInfo } from "node:os";
import { database, type Transaction } from "@/server/db/client";
import { checkChain, entryOf, GENESIS, linkEvents, type ChainState, type Entry, type Link } from "./chain";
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
  await transaction.event.createMany({ data: links });
  await transaction.chain.update({ where: { id: chainId }, data: { head: links.at(-1)?.hash ?? chain.head } });
  const closing = links.find(({ kind }) => kind === "run.closed");
  if (closing)
    await transaction.seal.create({ data: { chainId, ...signMessage(closingMessage(closing.hash), signingKey()) } });
}

/** A chain's links in order, a page at a time, so that a long one is never held whole. */
export async function* streamLinks(chainId: string): AsyncGenerator<Link> {
  const db = await database();
  for (let after = 0; ;) {
    const page = await db.event.findMany({
      where: { chainId, seq: { gt: after } },
      orderBy: { seq: "asc" },
      take: PAGE_OF_LINKS,
    });
    yield* page;
    if (page.length < PAGE_OF_LINKS) return;
    after = page.at(-1)?.seq ?? after;
  }
}

export async function chainLength(chainId: string): Promise<number> {
  return (await (await database()).chain.findUnique({ where: { id: chainId } }))?.length ?? 0;
}

export async function readTrail(chainId: string): Promise<{ entries: Entry[]; chain: ChainState }> {
  const db = await database();
  const chain = (await db.chain.findUnique({ where: { id: chainId } })) ?? { length: 0, head: GENESIS };
  // A live run may append between the two reads.
  const links = await db.event.findMany({ where: { chainId, seq: { lte: chain.length } }, orderBy: { seq: "asc" } });
  const state = checkChain(links, chain);
  const sound = state.intact ? links : links.filter(({ seq }) => seq < state.faultAt);
  return { entries: sound.map(entryOf), chain: state };
}
