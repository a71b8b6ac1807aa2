import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { localActor } from "@/server/audit/trail";
import { appRouter } from "@/server/routers/root";

function handle(request: Request): Promise<Response> {
  return fetchRequestHandler({
    endpoint: "/api/trpc",
    req: request,
    router: appRouter,
    // A query may be sent as a POST, since a long request does not fit in a URL.
    allowMethodOverride: true,
    createContext: () => ({ actor: localActor() }),
  });
}

export { handle as GET, handle as POST };
