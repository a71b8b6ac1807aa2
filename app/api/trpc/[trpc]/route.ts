import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { identify } from "@/server/accounts/caller";
import { publicRoute } from "@/server/api/http/route";
import { appRouter } from "@/server/api/routers/root";

/** Each procedure checks its own role. */
const handle = publicRoute(async (request) => {
  // A subscription frees what it watches when its signal aborts, and Next.js aborts it only if the client hangs up.
  const ended = new AbortController();
  request.signal.addEventListener("abort", () => ended.abort());
  const { url, method, headers, body } = request;
  const response = await fetchRequestHandler({
    endpoint: "/api/trpc",
    req: Object.defineProperty(new Request(url, { method, headers, body, ...{ duplex: "half" } }), "signal", {
      value: ended.signal,
    }),
    router: appRouter,
    // A query may be sent as a POST, since a long request does not fit in a URL.
    allowMethodOverride: true,
    createContext: async () => (await identify(headers)) ?? {},
  });
  if (response.headers.get("content-type") !== "text/event-stream") return response;
  return new Response(response.body?.pipeThrough(new TransformStream({ flush: () => ended.abort() })), response);
});

export { handle as GET, handle as POST };
