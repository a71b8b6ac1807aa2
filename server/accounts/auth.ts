import { randomBytes } from "node:crypto";
import type { Auth, BetterAuthOptions } from "better-auth";
import { connection, database } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { exposure, isEncrypted } from "@/server/platform/exposure";
import { MAX_PASSWORD_LENGTH } from "@/server/platform/roles";

const SESSION_SECONDS = 7 * 24 * 3600;
const MIN_SECRET_LENGTH = 32;

/** Signs session cookies. The database is all that several web processes share, so by default it is kept there. */
export async function sessionSecret(): Promise<string> {
  const given = process.env.ONUS_SESSION_SECRET;
  if (given && given.length < MIN_SECRET_LENGTH)
    throw new InputError(`ONUS_SESSION_SECRET needs ${MIN_SECRET_LENGTH} characters. Try "openssl rand -hex 32".`);
  if (given) return given;
  const name = "sessions";
  const create = { name, value: randomBytes(32).toString("base64url") };
  // With something to update, Prisma leaves the upsert to the database, where two first starts cannot both win.
  return (await (await database()).secret.upsert({ where: { name }, create, update: { name } })).value;
}

async function createAuth(): Promise<Auth> {
  const [{ betterAuth }, { prismaAdapter }] = await Promise.all([
    import("better-auth/minimal"),
    import("better-auth/adapters/prisma"),
  ]);
  // It would override the option below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  const { client, kind } = await connection();
  return betterAuth<BetterAuthOptions>({
    database: prismaAdapter(client, { provider: kind === "postgres" ? "postgresql" : "sqlite" }),
    secret: await sessionSecret(),
    baseURL: exposure().origin ?? "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: "onus",
      useSecureCookies: isEncrypted(exposure()),
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    logger: { level: "error" },
  });
}

let instance: Promise<Auth> | undefined;

/** Loaded on first use. Its HTTP handler is never mounted, so nothing of it is reachable but what Onus calls. */
export function auth(): Promise<Auth> {
  return (instance ??= createAuth().catch((error: unknown) => {
    instance = undefined;
    throw error;
  }));
}
