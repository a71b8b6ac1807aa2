import { z } from "zod";
import { withRole, type Caller } from "@/server/accounts/caller";
import { inJson, routeFor } from "@/server/api/http/route";
import { InputError } from "@/server/platform/errors";
import { licenceSchema } from "@/server/platform/model/consent";
import { checkStandardSize } from "@/server/standards/limits";
import { standardRefSchema } from "@/server/standards/provision-ref";
import { setLicence } from "@/server/standards/store/consent";
import { ingestStandard } from "@/server/standards/store/ingests";
import { relistStandard } from "@/server/standards/store/retired";

const querySchema = standardRefSchema.extend({
  fileName: z.string().min(1),
  licence: licenceSchema.optional(),
  textColumn: z.string().trim().optional(),
  idColumn: z.string().trim().optional(),
});

/** The body is the file itself. It is not a tRPC call, so that the browser can report the upload's progress. Hanging up cancels it. */
async function upload(request: Request, { caller }: { caller: Caller }): Promise<Response> {
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams)).data;
  if (!query)
    throw new InputError(
      "An upload needs id, revision and fileName in its query, and takes PUBLIC or LICENSED as licence.",
    );
  if (query.licence) withRole(caller, "admin");
  checkStandardSize(Number(request.headers.get("content-length")), query.fileName);
  const bytes = new Uint8Array(await request.arrayBuffer());
  const columns = { text: query.textColumn || undefined, id: query.idColumn || undefined };
  const added = await ingestStandard({ ...query, bytes, columns, actor: caller.actor }, { signal: request.signal });
  await relistStandard(added, caller.actor);
  if (query.licence) await setLicence(added, query.licence, caller.actor);
  return Response.json(added, { status: added.created ? 201 : 200 });
}

export const POST = routeFor("operator", upload, inJson);
