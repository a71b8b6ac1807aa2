import type { Pool } from "undici";
import { messageOf } from "./errors";
import { proxyFor, proxyVariableFor } from "./proxy";

/**
 * `fetch`, through the proxy that the environment names. It has no time limit but the caller's signal: the usual five
 * minutes of silence are too few for a model on a CPU.
 */
export async function send(url: URL, init: RequestInit, maxResponseSize?: number): Promise<Response> {
  // Node's own `fetch` takes only an agent of the undici that it was built with, so both come from the package.
  const undici = await import("undici");
  // Each request has an agent of its own, so no connection is kept for another.
  const limits = { headersTimeout: 0, bodyTimeout: 0, pipelining: 0, maxResponseSize };
  const direct = (origin: string | URL, options: object): Pool => new undici.Pool(origin, { ...options, ...limits });
  const dispatcher = new undici.Agent({
    // Asked again after each redirect.
    factory(origin, options) {
      const proxy = proxyFor(new URL(origin));
      // Most proxies open a tunnel only for https.
      return proxy
        ? new undici.ProxyAgent({ uri: proxy.href, proxyTunnel: false, factory: direct })
        : direct(origin, options);
    },
  });
  const request = { ...init, dispatcher } as Parameters<typeof undici.fetch>[1];
  return (await undici.fetch(url, request)) as unknown as Response;
}

/** Why `send` got no answer. `fetch` itself says only "fetch failed". */
export function whyUnreachable(url: URL, error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  // Where a name has several addresses, each has failed.
  const reason = messageOf(root instanceof AggregateError ? root.errors[0] : root) || "no connection";
  const variable = proxyVariableFor(url);
  return variable ? `through the proxy in ${variable}: ${reason}` : reason;
}
