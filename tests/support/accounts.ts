import { addUser } from "@/server/accounts/users";
import type { Role } from "@/server/platform/roles";

export const PASSWORD = "a long enough password";
/** Turns accounts on for a server that listens on loopback. */
export const WITH_ACCOUNTS = { ONUS_URL: "http://localhost" };

export const newUser = (name: string, role: Role) =>
  addUser({ email: `${name}@example.com`, role, password: PASSWORD }, "test");

export const trySignIn = (url: string, email: string, password = PASSWORD, headers = {}) =>
  fetch(`${url}/api/session`, { method: "POST", headers, body: JSON.stringify({ email, password }) });

/** The headers of a new session. */
export async function sessionOf(url: string, email: string) {
  const response = await trySignIn(url, email);
  if (!response.ok) throw new Error(await response.text());
  return { cookie: response.headers.getSetCookie()[0]!.split(";")[0]! };
}

/** Calls a query or a mutation. */
export async function call(url: string, headers: object, procedure: string, input?: unknown) {
  const response = await fetch(`${url}/api/trpc/${procedure}`, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(input),
  });
  const { result, error } = await response.json();
  return { status: response.status, data: result?.data, message: error?.message };
}
