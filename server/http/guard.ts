import type { IncomingMessage } from "node:http";
import { isLoopback } from "@/server/base/hosts";
import { MEGABYTE } from "@/server/base/read-file";

/** Above the largest standard, with its upload's framing. */
const MAX_BODY_BYTES = 210 * MEGABYTE;

export interface Refusal {
  status: number;
  message: string;
}

/**
 * The server runs commands for whoever reaches it. A foreign Host is a rebound DNS name, and a foreign
 * Origin is another site's page in the user's browser, even on another port of this machine.
 */
export function refusalOf({
  headers,
  method,
  url,
}: Pick<IncomingMessage, "headers" | "method" | "url">): Refusal | null {
  const { host = "", origin } = headers;
  if (!isLoopback(host.replace(/:\d+$/, ""))) {
    return { status: 403, message: "Onus answers only to localhost, and refuses this Host header." };
  }
  // A link from elsewhere may open a page. Nothing else may come from there.
  const followsALink = method === "GET" && headers["sec-fetch-mode"] === "navigate" && !url?.startsWith("/api/");
  const fromElsewhere = /^(cross|same)-site$/.test(String(headers["sec-fetch-site"])) && !followsALink;
  if (fromElsewhere || (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`)) {
    return { status: 403, message: "Onus refuses requests from another Origin." };
  }
  if (headers["transfer-encoding"])
    return { status: 411, message: "A request with a body must state its Content-Length." };
  if (Number(headers["content-length"]) > MAX_BODY_BYTES) {
    return { status: 413, message: `The request is larger than the limit of ${MAX_BODY_BYTES / MEGABYTE} MB.` };
  }
  return null;
}
