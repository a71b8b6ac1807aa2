import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import { identify, withRole, type Caller } from "@/server/accounts/caller";
import { caught, HTTP_STATUS, InputError } from "@/server/platform/errors";
import type { Role } from "@/server/platform/roles";
import { answerOnce } from "./answer-once";

type Route<P> = (request: Request, context: { params: Promise<P> }) => Promise<Response>;
type Refuse = (error: InputError) => Response;

const inText: Refuse = ({ message, code }) => new Response(message, { status: HTTP_STATUS[code] });
export const inJson: Refuse = ({ message, code }) => Response.json({ message }, { status: HTTP_STATUS[code] });
export const inTrpc: Refuse = ({ message, code }) => {
  const status = HTTP_STATUS[code];
  const error = { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus: status } };
  return Response.json({ error }, { status });
};

/** A route that anybody may call. It answers bad input with its message, and no cache keeps what it gives. */
export function publicRoute<P>(handle: Route<P>, refuse: Refuse = inText): Route<P> {
  return async (request, context) => {
    const response = await handle(request, context).catch(caught(InputError, refuse));
    response.headers.set("Cache-Control", "no-store");
    if (response.status === HTTP_STATUS.UNAUTHORIZED) response.headers.set("WWW-Authenticate", "Bearer");
    return response;
  };
}

/** An upload or a download. `handle` is not called, and the body is not read, for a caller without the role. */
export function routeFor<P = object>(
  needed: Role,
  handle: (request: Request, context: { params: P; caller: Caller }) => Promise<Response>,
  refuse?: Refuse,
): Route<P> {
  return publicRoute(async (request, { params }) => {
    const caller = withRole(await identify(request.headers), needed);
    return answerOnce(request, caller, async (first) => handle(first, { params: await params, caller }));
  }, refuse);
}
