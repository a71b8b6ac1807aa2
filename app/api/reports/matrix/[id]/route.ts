import { routeFor } from "@/server/api/http/route";
import { downloadReport } from "@/server/audit/reports/download";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";

export const dynamic = "force-dynamic";

/** `id` is the project's. */
export const GET = routeFor<{ id: string }>("viewer", async (request, { params: { id }, caller }) => {
  const standardId = new URL(request.url).searchParams.get("standard") ?? undefined;
  return downloadReport(request, () => reportOfMatrix(id, standardId, caller.actor));
});
