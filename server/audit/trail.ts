import { userInfo } from "node:os";
import { database, type Transaction } from "@/server/db/client";
import { checkChain, entryOf, GENESIS, linkEvents, type ChainState, type Entry } from "./chain";
import type { AuditEvent } from "./events";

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
