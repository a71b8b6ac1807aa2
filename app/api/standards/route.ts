import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/base/errors";
import { setLicence } from "@/server/catalog/consent";
import { ingestStandard } from "@/server/catalog/ingests";
import { licenceSchema } from "@/server/model/consent";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";

const querySchema = standardRefSchema.extend({ fileName: z.string().min(1), licence: licenceSchema.optional() });
const STATUS: Record<InputError["code"], number> = { BAD_REQUEST: 400, NOT_FOUND: 404, CONFLICT: 409 };

/** The body is the file itself. It is not a tRPC call, so that the browser can report the upload's progress. Hanging up cancels it. */
export async function POST(request: Request): Promise<Response> {
  try {
    const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams)).data;
    if (!query)
      throw new InputError(
        "An upload needs id, revision and fileName in its query, and takes PUBLIC or LICENSED as licence.",
      );
    if (Number(request.headers.get("content-length")) > MAX_STANDARD_BYTES)
      throw new InputError(
        `${query.fileName} is larger than the limit of ${MAX_STANDARD_BYTES / 2 ** 20} MB for a standard.`,
      );
    const bytes = new Uint8Array(await request.arrayBuffer());
    const added = await ingestStandard({ ...query, bytes, actor: localActor() }, { signal: request.signal });
    if (query.licence) await setLicence(added, query.licence, localActor());
    return Response.json(added, { status: added.created ? 201 : 200 });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return Response.json({ message: error.message }, { status: STATUS[error.code] });
  }
}
