import { routeFor } from "@/server/api/http/route";
import { attestRun } from "@/server/audit/proof/attest";

export const dynamic = "force-dynamic";

/** The envelope that `onus audit attest` writes. */
export const GET = routeFor<{ id: string }>("viewer", async (_request, { params: { id } }) => {
  return Response.json(await attestRun(id), {
    headers: { "Content-Disposition": `attachment; filename="onus-${id}.intoto.json"` },
  });
});
