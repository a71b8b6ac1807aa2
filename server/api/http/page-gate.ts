import type { IncomingMessage } from "node:http";
import { identify } from "@/server/accounts/caller";

const SIGN_IN = "/sign-in";
const ANY_ORIGIN = "http://localhost";
/** The sign-in page and the files that it loads. Each route under /api checks its own role. */
const PASSES = /^\/(api\/|_next\/static\/|(sign-in|icon\.svg)$)/;

/**
 * Where to send a request for a page instead, or null if it may be shown. It is done here, since Next.js leaves
 * a layout out when it moves between pages.
 */
export async function signInDetour({ url = "/", headers }: IncomingMessage): Promise<string | null> {
  if (PASSES.test(URL.parse(url, ANY_ORIGIN)?.pathname ?? "")) return null;
  const { cookie = "", authorization = "" } = headers;
  if (await identify(new Headers({ cookie, authorization }))) return null;
  return url === "/" ? SIGN_IN : `${SIGN_IN}?${new URLSearchParams({ next: url })}`;
}

/** The page to go to after signing in. Anybody can write that into a link, so it never leads to another site. */
export function ownPage(next: string): string {
  const url = URL.parse(next, ANY_ORIGIN);
  return url?.origin === ANY_ORIGIN && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
