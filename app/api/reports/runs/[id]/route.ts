import { routeFor } from "@/server/api/http/route";
import { downloadReport } from "@/server/audit/reports/download";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { runDetail } from "@/server/runs/read-runs";

export const dynamic = "force-dynamic";

export const GET = routeFor<{ id: string }>("viewer", async (request, { params: { id }, caller }) => {
  return downloadReport(request, async () => reportOfRun(await runDetail(id), caller.actor));
});
