import { identify, withRole, type Caller } from "@/server/accounts/caller";
import { caught, HTTP_STATUS, InputError } from "@/server/platform/errors";
import type { Role } from "@/server/platform/roles";

type Route<P> = (request: Request, context: { params: Promise<P> }) => Promise<Response>;
type Refuse = (error: InputError) => Response;

const inText: Refuse = ({ message, code }) => new Response(message, { status: HTTP_STATUS[code] });
export const inJson: Refuse = ({ message, code }) => Response.json({ message }, { status: HTTP_STATUS[code] });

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
    return handle(request, { params: await params, caller });
  }, refuse);
}
