import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { routeFor } from "@/server/api/http/route";
import { openExport } from "@/server/audit/open-export";

/** The body is the export itself, which is checked as it arrives. `key` in the query is a public key to trust. */
export const POST = routeFor("viewer", async (request) => {
  const key = new URL(request.url).searchParams.get("key")?.trim();
  const body = request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([]);
  try {
    return Response.json(await openExport(body.iterator({ destroyOnReturn: false }), key));
  } finally {
    // The check stops at a fault, and a browser reads no answer until it has sent the whole file.
    body.on("error", () => {}).resume();
  }
});
