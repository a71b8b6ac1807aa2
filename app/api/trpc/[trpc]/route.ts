import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { identify, type Caller } from "@/server/accounts/caller";
import { answerOnce } from "@/server/api/http/answer-once";
import { remakeRequest } from "@/server/api/http/remake-request";
import { inTrpc, publicRoute } from "@/server/api/http/route";
import { appRouter } from "@/server/api/routers/root";

async function callProcedure(request: Request, caller: Caller | null): Promise<Response> {
  // A subscription frees what it watches when its signal aborts, and Next.js aborts it only if the client hangs up.
  const ended = new AbortController();
  if (request.signal.aborted) ended.abort();
  request.signal.addEventListener("abort", () => ended.abort());
  const response = await fetchRequestHandler({
    endpoint: "/api/trpc",
    req: remakeRequest(request, { signal: ended.signal }),
    router: appRouter,
    // A query may be sent as a POST, since a long request does not fit in a URL.
    allowMethodOverride: true,
    createContext: () => caller ?? {},
  });
  if (response.headers.get("content-type") !== "text/event-stream") return response;
  return new Response(response.body?.pipeThrough(new TransformStream({ flush: () => ended.abort() })), response);
}

/** Each procedure checks its own role. */
const handle = publicRoute(async (request) => {
  const caller = await identify(request.headers);
  return answerOnce(request, caller, (first) => callProcedure(first, caller));
}, inTrpc);

export { handle as GET, handle as POST };
