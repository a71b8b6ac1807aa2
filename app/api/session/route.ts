import { z } from "zod";
import { signIn, signOut } from "@/server/accounts/sessions";
import { CLIENT_HEADER } from "@/server/api/http/headers";
import { publicRoute } from "@/server/api/http/route";
import { InputError } from "@/server/platform/errors";

/** Anybody can send this body, so it is kept small. */
const MAX_BODY_BYTES = 4096;
const bodySchema = z.object({ email: z.string(), password: z.string() });

function setting(cookies: string[]): Response {
  return new Response(null, {
    status: 204,
    headers: cookies.map((cookie): [string, string] => ["Set-Cookie", cookie]),
  });
}

export const POST = publicRoute(async (request) => {
  const isSmall = Number(request.headers.get("content-length")) <= MAX_BODY_BYTES;
  const given = isSmall && bodySchema.safeParse(await request.json().catch(() => null)).data;
  if (!given) throw new InputError('To sign in, send JSON with an "email" and a "password".');
  return setting(await signIn(given, request.headers.get(CLIENT_HEADER) ?? ""));
});

export const DELETE = publicRoute(async (request) => setting(await signOut(request.headers)));
