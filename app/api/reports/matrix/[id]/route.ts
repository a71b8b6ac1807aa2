import { routeFor } from "@/server/http/route";
import { downloadReport } from "@/server/reports/download";
import { reportOfMatrix } from "@/server/reports/matrix-report";

export const dynamic = "force-dynamic";

/** `id` is the project's. */
export const GET = routeFor<{ id: string }>("viewer", async (request, { params: { id }, caller }) => {
  const standardId = new URL(request.url).searchParams.get("standard") ?? undefined;
  return downloadReport(request, () => reportOfMatrix(id, standardId, caller.actor));
});
