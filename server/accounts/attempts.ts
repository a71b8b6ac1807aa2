import { randomUUID } from "node:crypto";
import { database, type Transaction } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";

export const WINDOW_MINUTES = 15;
/** Wrong passwords in one window. The first is the lowest, so that one stranger cannot lock the owner out. */
const LIMITS = { accountFromAddress: 5, account: 25, address: 50 };

/**
 * Runs `tryPassword` unless too many have been wrong. Null from it means a wrong one.
 * The attempt is recorded before it is counted, so that tries made at once cannot all slip under a limit.
 */
export async function limitAttempts<T>(
  { email, address }: { email: string; address: string },
  tryPassword: () => Promise<T | null>,
): Promise<T | null> {
  const attempts = (await database()).signInAttempt;
  const [id, emailDigest, at] = [randomUUID(), sha256(email), new Date()];
  await attempts.deleteMany({ where: { at: { lt: new Date(at.getTime() - WINDOW_MINUTES * 60_000) } } });
  await attempts.create({ data: { id, emailDigest, address, at } });
  const isOver =
    (await attempts.count({ where: { emailDigest, address } })) > LIMITS.accountFromAddress ||
    (await attempts.count({ where: { emailDigest } })) > LIMITS.account ||
    (await attempts.count({ where: { address } })) > LIMITS.address;
  if (isOver) {
    await attempts.deleteMany({ where: { id } });
    throw new InputError(`Too many wrong passwords. Try again in ${WINDOW_MINUTES} minutes.`, "TOO_MANY_REQUESTS");
  }
  const result = await tryPassword();
  if (result !== null) await attempts.deleteMany({ where: { emailDigest, address } });
  return result;
}

export async function forgetAttempts(transaction: Transaction, email: string): Promise<void> {
  await transaction.signInAttempt.deleteMany({ where: { emailDigest: sha256(email) } });
}
