import { routeFor } from "@/server/api/http/route";
import { attachment } from "@/server/audit/reports/download";
import { packStatement } from "@/server/audit/reports/statement/pack";

export const dynamic = "force-dynamic";

/** `id` is the project's. */
export const GET = routeFor<{ id: string }>("viewer", async (request, { params: { id }, caller }) => {
  const standardId = new URL(request.url).searchParams.get("standard") ?? undefined;
  const { statement, zip } = await packStatement({ projectId: id, standardId, actor: caller.actor });
  const name = ["onus-statement", statement.project, standardId ?? [], statement.at.slice(0, 10)].flat().join("-");
  return attachment(zip, `${name}.zip`, "application/zip");
});
