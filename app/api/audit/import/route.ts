import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { withRole } from "@/server/accounts/caller";
import { routeFor } from "@/server/api/http/route";
import { parsePublicKey } from "@/server/audit/proof/signature";
import { InputError } from "@/server/platform/errors";
import { getProject } from "@/server/projects/projects";
import { importRun } from "@/server/runs/import/import-run";

const querySchema = z.object({ project: z.string().min(1), key: z.string().trim().optional() });

/** The body is the export itself. The query has the `project`'s id, and may have a public `key` to trust. */
export const POST = routeFor("operator", async (request, { caller }) => {
  const body = request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([]);
  try {
    const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams)).data;
    if (!query) throw new InputError('Give the id of a project as "project" in the query.');
    // Whoever can name a key to trust can turn the matrix green, as whoever edits the bindings can.
    if (query.key) withRole(caller, "admin");
    const trustedKey = query.key ? parsePublicKey(query.key, "The key") : undefined;
    const [project, chunks] = [await getProject(query.project), body.iterator({ destroyOnReturn: false })];
    return Response.json(await importRun(chunks, { project, actor: caller.actor, trustedKey }));
  } finally {
    // A browser reads no answer until it has sent the whole file.
    body.on("error", () => {}).resume();
  }
});
