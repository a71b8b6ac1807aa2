import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { Exposure } from "@/server/platform/exposure";
import { isLoopback } from "@/server/platform/hosts";
import { MEGABYTE } from "@/server/platform/read-file";

/** Above the largest standard, with its upload's framing. */
const MAX_BODY_BYTES = 210 * MEGABYTE;

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

/** A bare address cannot be rebound, and is how a proxy or a health probe may call. */
function hostRefusal(name: string, { accounts, origin }: Exposure): string | null {
  if (isLoopback(name)) return null;
  if (!accounts) return "Onus answers only to localhost, and refuses this Host header.";
  const ownName = origin ? new URL(origin).hostname : hostname().toLowerCase();
  if (name === ownName || isIP(name.replace(/^\[(.*)\]$/, "$1"))) return null;
  return origin
    ? `Onus is at ${origin}, and refuses this Host header.`
    : "Onus does not know this host name as its own. Whoever runs it can set ONUS_URL to this address.";
}

/**
 * The server runs commands for those whom it trusts. A foreign Host is a rebound DNS name, and a foreign
 * Origin is another site's page in the user's browser, even on another port of this machine.
 */
export function refusalOf(
  { headers, method, url }: Pick<IncomingMessage, "headers" | "method" | "url">,
  exposure: Exposure,
): Refusal | null {
  const [host, origin] = [headers.host?.toLowerCase() ?? "", headers.origin?.toLowerCase()];
  const name = host.replace(/:\d+$/, "");
  const message = hostRefusal(name, exposure);
  if (message) return { status: 403, message };
  // Given a public address, pages come from there or through a tunnel, and never from its plain-HTTP twin.
  const ownOrigins = [exposure.origin, !exposure.origin || isLoopback(name) ? `http://${host}` : null];
  // A link from elsewhere may open a page. Nothing else may come from there.
  const followsALink = method === "GET" && headers["sec-fetch-mode"] === "navigate" && !url?.startsWith("/api/");
  const fromElsewhere = /^(cross|same)-site$/.test(String(headers["sec-fetch-site"])) && !followsALink;
  if (fromElsewhere || (origin !== undefined && !ownOrigins.includes(origin))) {
    const own = exposure.origin ? ` It is at ${exposure.origin}.` : "";
    return { status: 403, message: `Onus refuses requests from another Origin.${own}` };
  }
  if (headers["transfer-encoding"])
    return { status: 411, message: "A request with a body must state its Content-Length." };
  if (Number(headers["content-length"]) > MAX_BODY_BYTES) {
    return { status: 413, message: `The request is larger than the limit of ${MAX_BODY_BYTES / MEGABYTE} MB.` };
  }
  return null;
}
