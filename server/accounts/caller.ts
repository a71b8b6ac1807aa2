import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { exposure } from "@/server/platform/exposure";
import { allows, lesserRole, roleRefusal, ROLES, type Role } from "@/server/platform/roles";
import { auth } from "./auth";

/** A token's last use is written no more often than this. */
const LAST_USE_GRAIN_MS = 60_000;

export const roleSchema = z.enum(ROLES, { error: `must be ${ROLES.join(", ")}` });

export interface Credential {
  kind: "session" | "token";
  id: string;
}

export interface Caller {
  /** Who the events of this call will name: with accounts, an email address. */
  actor: string;
  role: Role;
  /** Absent where the server has no accounts. */
  credential?: Credential;
}

async function sessionCaller(id: string): Promise<Caller | null> {
  const session = await (await database()).session.findUnique({ where: { id }, include: { user: true } });
  if (!session || session.expiresAt <= new Date()) return null;
  return { actor: session.user.email, role: roleSchema.parse(session.user.role), credential: { kind: "session", id } };
}

async function tokenCaller(where: { id: string } | { digest: string }): Promise<Caller | null> {
  const [db, now] = [await database(), new Date()];
  const token = await db.apiToken.findUnique({ where, include: { user: true } });
  if (!token || (token.expiresAt && token.expiresAt <= now)) return null;
  const { id, user, lastUsedAt } = token;
  if (now.getTime() - (lastUsedAt?.getTime() ?? 0) > LAST_USE_GRAIN_MS)
    await db.apiToken.updateMany({ where: { id }, data: { lastUsedAt: now } });
  const role = lesserRole(roleSchema.parse(token.role), roleSchema.parse(user.role));
  return { actor: user.email, role, credential: { kind: "token", id } };
}

/** Who holds a credential now. Null once it has been revoked or has expired. */
export function holderOf({ kind, id }: Credential): Promise<Caller | null> {
  return kind === "session" ? sessionCaller(id) : tokenCaller({ id });
}

/** Who made a request. Nothing is cached, so a revocation or a new role counts at once, in every process. */
export async function identify(headers: Headers): Promise<Caller | null> {
  if (!exposure().accounts) return { actor: localActor(), role: "admin" };
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (token) return tokenCaller({ digest: sha256(token) });
  if (!headers.get("cookie")) return null;
  const found = await (await auth()).api.getSession({ headers });
  return found && sessionCaller(found.session.id);
}

export function withRole(caller: Partial<Caller> | null, needed: Role): Caller {
  const { actor, role, credential } = caller ?? {};
  if (actor === undefined || role === undefined)
    throw new InputError("Sign in first, or send a valid API token.", "UNAUTHORIZED");
  if (!allows(role, needed)) throw new InputError(roleRefusal(role, needed), "FORBIDDEN");
  return { actor, role, credential };
}
