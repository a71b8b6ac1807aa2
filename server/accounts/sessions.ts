import { database } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { exposure } from "@/server/platform/exposure";
import { limitAttempts } from "./attempts";
import { auth } from "./auth";
import { foldEmail, setPassword } from "./users";

export function assertAccountsOn(): void {
  if (!exposure().accounts) throw new InputError("This server runs without accounts.", "NOT_FOUND");
}

/** Returns the cookies to set. `address` is the client's. */
export async function signIn(given: { email: string; password: string }, address: string): Promise<string[]> {
  assertAccountsOn();
  const email = foldEmail(given.email);
  const cookies = await limitAttempts({ email, address }, async () => {
    const answer = await (await auth()).api.signInEmail({ body: { ...given, email }, asResponse: true });
    if (answer.status >= 500) throw new Error(`Sign-in failed: ${await answer.text()}`);
    return answer.ok ? answer.headers.getSetCookie() : null;
  });
  if (!cookies) throw new InputError("The email address or the password is wrong.", "UNAUTHORIZED");
  await (await database()).session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  return cookies;
}

/** Returns the cookies that clear the browser's. */
export async function signOut(headers: Headers): Promise<string[]> {
  assertAccountsOn();
  return (await (await auth()).api.signOut({ headers, asResponse: true })).headers.getSetCookie();
}

interface PasswordChange {
  email: string;
  sessionId: string;
  current: string;
  password: string;
}

/** A session alone is not enough, and cannot be used to guess the password either. */
export async function changeOwnPassword({ email, sessionId, current, password }: PasswordChange): Promise<void> {
  const known = await limitAttempts({ email, address: `session ${sessionId}` }, async () => {
    const hash = (await (await database()).account.findFirst({ where: { user: { email } } }))?.password;
    const { verifyPassword } = await import("better-auth/crypto");
    return hash && (await verifyPassword({ hash, password: current })) ? true : null;
  });
  if (!known) throw new InputError("The current password is wrong.");
  await setPassword({ email, password, keepSession: sessionId }, email);
}
