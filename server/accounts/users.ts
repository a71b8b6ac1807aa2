import { randomUUID } from "node:crypto";
import { z } from "zod";
import { appendToSite } from "@/server/audit/trail";
import { database, transact, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, type Role } from "@/server/platform/roles";
import { forgetAttempts } from "./attempts";
import { roleSchema } from "./caller";

const emailSchema = z.email().max(254);

export interface User {
  id: string;
  email: string;
  role: Role;
  createdAt: string;
}

function userOf({ id, email, role, createdAt }: { id: string; email: string; role: string; createdAt: Date }): User {
  return { id, email, role: roleSchema.parse(role), createdAt: createdAt.toISOString() };
}

export function foldEmail(email: string): string {
  return email.trim().toLowerCase();
}

export async function listUsers(): Promise<User[]> {
  return (await (await database()).user.findMany({ orderBy: { email: "asc" } })).map(userOf);
}

export async function hasAdmin(): Promise<boolean> {
  return (await (await database()).user.count({ where: { role: "admin" } })) > 0;
}

export async function getUser(email: string): Promise<User> {
  const row = await (await database()).user.findUnique({ where: { email: foldEmail(email) } });
  if (!row) throw new InputError(`There is no account ${email}. "onus user list" shows them.`, "NOT_FOUND");
  return userOf(row);
}

async function hashOf(password: string): Promise<string> {
  if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH)
    throw new InputError(`A password needs ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`);
  return (await import("better-auth/crypto")).hashPassword(password);
}

/** The address as it will be stored. */
export async function unusedEmail(given: string): Promise<string> {
  const email = foldEmail(given);
  if (!emailSchema.safeParse(email).success)
    throw new InputError(`"${given}" is not an email address. An account is named like ada@example.com.`);
  if (await (await database()).user.findUnique({ where: { email } }))
    throw new InputError(`There is already an account ${email}.`, "CONFLICT");
  return email;
}

export async function addUser(given: { email: string; role: Role; password: string }, actor: string): Promise<User> {
  const [id, email, role] = [randomUUID(), await unusedEmail(given.email), given.role];
  const account = { id, accountId: id, providerId: "credential", password: await hashOf(given.password) };
  try {
    return await transact(async (transaction) => {
      const row = await transaction.user.create({ data: { id, email, name: email, role } });
      await transaction.account.create({ data: { ...account, userId: id } });
      await appendToSite(transaction, actor, { kind: "user.added", email, role });
      return userOf(row);
    });
  } catch (error) {
    // Somebody else may have added it meanwhile.
    await unusedEmail(email);
    throw error;
  }
}

function assertChanged({ count }: { count: number }, { email }: User): void {
  if (count === 0) throw new InputError(`Somebody else has just changed ${email}. Look again.`, "CONFLICT");
}

/** Call it after the event is appended: the chain's lock makes two admins who remove each other take turns. */
async function assertAdminRemains(transaction: Transaction, { email, role }: User): Promise<void> {
  if (role === "admin" && (await transaction.user.count({ where: { role } })) === 0)
    throw new InputError(`${email} is the last admin. Make another admin first.`, "CONFLICT");
}

export async function setRole(given: string, role: Role, actor: string): Promise<User> {
  const user = await getUser(given);
  const { id, email, role: before } = user;
  if (role === before) return user;
  await transact(async (transaction) => {
    const data = { role, updatedAt: new Date() };
    assertChanged(await transaction.user.updateMany({ where: { id, role: before }, data }), user);
    await appendToSite(transaction, actor, { kind: "role.set", email, before, role });
    await assertAdminRemains(transaction, user);
  });
  return { ...user, role };
}

/** Its sessions and tokens go with it. Its events stay. */
export async function removeUser(given: string, actor: string): Promise<User> {
  const user = await getUser(given);
  await transact(async (transaction) => {
    assertChanged(await transaction.user.deleteMany({ where: { id: user.id, role: user.role } }), user);
    await appendToSite(transaction, actor, { kind: "user.removed", email: user.email });
    await assertAdminRemains(transaction, user);
  });
  return user;
}

/** Ends the account's sessions, but for `keepSession`, and lifts its sign-in limit. */
export async function setPassword(
  given: { email: string; password: string; keepSession?: string },
  actor: string,
): Promise<User> {
  const user = await getUser(given.email);
  const data = { password: await hashOf(given.password), updatedAt: new Date() };
  await transact(async (transaction) => {
    assertChanged(await transaction.account.updateMany({ where: { userId: user.id }, data }), user);
    await transaction.session.deleteMany({ where: { userId: user.id, id: { not: given.keepSession ?? "" } } });
    await forgetAttempts(transaction, user.email);
    await appendToSite(transaction, actor, { kind: "password.set", email: user.email });
  });
  return user;
}
