import { randomBytes } from "node:crypto";
import { appendToSite } from "@/server/audit/trail";
import { database, transact } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { allows, lesserRole, type Role } from "@/server/platform/roles";
import { roleSchema } from "./caller";
import { getUser } from "./users";

const NAME = /^[^\p{Cc}]{1,80}$/u;
const MAX_DAYS = 3650;
const DAY_MS = 24 * 3600 * 1000;

export interface Token {
  id: string;
  email: string;
  name: string;
  /** What it may do now: the lesser of the role it was made with and its owner's. */
  role: Role;
  createdAt: string;
  expiresAt: string | null;
  lastUsedAt: string | null;
}

/** Everybody's, unless `owner` is given. */
export async function listTokens(owner?: string): Promise<Token[]> {
  const where = owner === undefined ? {} : { userId: (await getUser(owner)).id };
  const rows = await (
    await database()
  ).apiToken.findMany({ where, include: { user: true }, orderBy: { createdAt: "desc" } });
  return rows.map(({ id, user, name, role, createdAt, expiresAt, lastUsedAt }) => ({
    id,
    email: user.email,
    name,
    role: lesserRole(roleSchema.parse(role), roleSchema.parse(user.role)),
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export interface NewToken {
  email: string;
  name: string;
  /** By default its owner's. */
  role?: Role;
  /** Without it, the token lasts until it is revoked. */
  days?: number;
}

/** The only time that `token` can be read. */
export async function createToken(given: NewToken, actor: string): Promise<Token & { token: string }> {
  const { id: userId, email, role: held } = await getUser(given.email);
  const { role = held, days } = given;
  const name = given.name.trim();
  if (!NAME.test(name)) throw new InputError("A token's name must be one line of 1 to 80 characters.");
  if (!allows(held, role)) throw new InputError(`A token of ${email} can have the ${held} role at most.`);
  if (days !== undefined && !(Number.isInteger(days) && days >= 1 && days <= MAX_DAYS))
    throw new InputError(`A token lasts a whole number of days, from 1 to ${MAX_DAYS}.`);
  const [id, token] = [randomBytes(5).toString("hex"), `onus_${randomBytes(32).toString("hex")}`];
  const createdAt = new Date();
  const expiresAt = days === undefined ? null : new Date(createdAt.getTime() + days * DAY_MS);
  await transact(async (transaction) => {
    await transaction.apiToken.create({
      data: { id, userId, name, role, digest: sha256(token), createdAt, expiresAt },
    });
    await appendToSite(transaction, actor, { kind: "token.created", email, tokenId: id, name, role });
  });
  const times = { createdAt: createdAt.toISOString(), expiresAt: expiresAt?.toISOString() ?? null, lastUsedAt: null };
  return { id, email, name, role, ...times, token };
}

/** With `owner`, another person's token is not found. */
export async function revokeToken({ id, owner }: { id: string; owner?: string }, actor: string): Promise<Token> {
  const token = (await listTokens(owner)).find((each) => each.id === id);
  if (!token) throw new InputError('There is no token with that id. "onus token list" shows them.', "NOT_FOUND");
  await transact(async (transaction) => {
    const { count } = await transaction.apiToken.deleteMany({ where: { id } });
    const { email, name } = token;
    if (count > 0) await appendToSite(transaction, actor, { kind: "token.revoked", email, tokenId: id, name });
  });
  return token;
}
